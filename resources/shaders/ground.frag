// The grass. The picture has a texel for each cell: red where there is a tile.
uniform float gridStrength;
uniform vec3 grassColour;
uniform float grassBrightness;

in vec3 position;

out vec4 colour;

const float cellSize = 68.0;

void main() {
    vec2 cell = (eye.xz + position.xz) / cellSize;
    vec2 toLine = abs(fract(cell + 0.5) - 0.5) / fwidth(cell);
    vec2 mapSize = vec2(textureSize(picture, 0));
    bool onMap = all(greaterThanEqual(cell, vec2(0.0))) && all(lessThan(cell, mapSize));
    float haze = hazeAt(length(position));
    if (haze >= 1.0 || (onMap && texelFetch(picture, ivec2(clamp(cell, vec2(0.0), mapSize - 1.0)), 0).r > 0.5)) {
        discard;
    }

    float line = gridStrength * max(0.0, 1.0 - min(toLine.x, toLine.y));
    float mowing = mod(floor(cell.x * 4.0) + floor(cell.y * 4.0), 2.0);
    vec3 grass = onMap ? grassColour * (1.0 + 0.04 * mowing - line) : grassColour * 0.58 + vec3(0.03, 0.03, 0.15);
    vec3 light = skyLightOn(vec3(0.0, 1.0, 0.0)) * 0.97 * grassBrightness + lampLightAt(lampPlaceOf(position));
    colour = vec4(mix(grass * light, hazeColour, haze), 1.0);
}
