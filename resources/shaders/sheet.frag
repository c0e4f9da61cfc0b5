in vec3 position;
INSIDE in vec2 uv;
out vec4 colour;

void main() {
    // Bars of light that drift upwards. A texel's alpha says how opaque it is.
    vec4 texel = textureLod(picture, vec2(uv.x, fract(uv.y - 0.25 * seconds)), 0.0);
    colour = vec4(texel.rgb, texel.a * (1.0 - hazeAt(length(position))));
}
