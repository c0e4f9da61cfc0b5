// The grass: mown on the map, and a meadow beyond it. The picture has a texel for each cell: red where there is a tile.
uniform float gridStrength;
uniform vec3 grassColour;
uniform float grassBrightness;

in vec3 position;
in vec4 shadowPlace;

out vec4 colour;

const float cellSize = 68.0;
const vec3 upward = vec3(0.0, 1.0, 0.0);

void main() {
    vec2 cell = (eye.xz + position.xz) / cellSize;
    vec2 mapSize = vec2(textureSize(picture, 0));
    bool onMap = all(greaterThanEqual(cell, vec2(0.0))) && all(lessThan(cell, mapSize));
    float line = 0.0;
#ifdef WITH_GRID
    vec2 toLine = abs(fract(cell + 0.5) - 0.5) / fwidth(cell);
    line = gridStrength * max(0.0, 1.0 - min(toLine.x, toLine.y));
#endif
    float haze = hazeAt(length(position));
    if (haze >= 1.0 || (onMap && texelFetch(picture, ivec2(clamp(cell, vec2(0.0), mapSize - 1.0)), 0).r > 0.5)) {
        discard;
    }

    float mowing = mod(floor(cell.x * 4.0) + floor(cell.y * 4.0), 2.0);
#ifdef WITHOUT_SHADOWS
    const float growth = 0.5;
#else
    float growth = textureLod(noise, cell * 0.022, 0.0).r;
#endif
    vec3 meadow = grassColour * mix(vec3(0.74, 0.84, 0.78), vec3(1.24, 1.04, 0.92), growth);
    vec3 grass = onMap ? grassColour * (0.95 + 0.1 * growth + 0.04 * mowing - line) : meadow;
    vec3 received = ambientOn(upward) * skyShareAt(position, upward) + sunOn(upward) * sunShareAt(shadowPlace);
    vec3 light = received * (0.97 * grassBrightness) + lampLightAt(lampPlaceOf(position));
    colour = vec4(mix(grass * light, hazeColour, haze), 1.0);
}
