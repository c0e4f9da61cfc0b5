// The sky, and the grass as an endless plane. The picture has a texel for each cell: red where there is a tile.
uniform float gridStrength;
uniform float grassBrightness;

in vec3 ray;
out vec4 colour;

const float cellSize = 68.0;

void main() {
    vec3 hit = ray * (eye.y / max(-ray.y, 1e-5));
    vec2 cell = (eye.xz + hit.xz) / cellSize;
    vec2 mapSize = vec2(textureSize(picture, 0));
    bool onMap = all(greaterThanEqual(cell, vec2(0.0))) && all(lessThan(cell, mapSize));
    bool tiled = onMap && texelFetch(picture, ivec2(clamp(cell, vec2(0.0), mapSize - 1.0)), 0).r > 0.5;

    vec2 toLine = abs(fract(cell + 0.5) - 0.5) / fwidth(cell);
    float line = gridStrength * max(0.0, 1.0 - min(toLine.x, toLine.y));
    float mowing = mod(floor(cell.x * 4.0) + floor(cell.y * 4.0), 2.0);
    vec3 ground = onMap ? vec3(0.41, 0.67, 0.31) * (1.0 + 0.04 * mowing - line) : vec3(0.27, 0.42, 0.33);
    // Seen only beside water that is lower than the grass: the bank.
    ground = tiled ? vec3(0.42, 0.36, 0.29) : ground;

    float haze = hazeAt(length(hit));
    float height = max(ray.y, 0.0) * inversesqrt(dot(ray, ray));
    vec3 sky = mix(hazeColour, vec3(0.33, 0.60, 0.93), min(1.0, 2.4 * height));
    colour = vec4(mix(ground * grassBrightness, sky, haze), 1.0);

    vec4 clip = eyeToClip * vec4(hit, 1.0);
    gl_FragDepth = tiled || haze >= 1.0 ? 1.0 : clip.z / clip.w * 0.5 + 0.5;
}
