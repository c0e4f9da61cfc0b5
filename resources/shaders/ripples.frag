// Laid over the water of a tile, which has its own colour.
in vec3 position;
flat in vec4 light;
flat in vec3 sunlight;

out vec4 colour;

void main() {
    float crest = smoothstep(0.6, 1.0, rippleAt(1.6 * (eye.xz + position.xz)));
    colour = vec4(light.rgb + sunlight, 0.3 * crest * max(0.0, 1.0 - length(position) / 1500.0));
}
