in vec3 position;
in vec2 uv;
flat in vec3 light;
out vec4 colour;

void main() {
    // A texel's alpha says how much it shines by itself.
    vec4 texel = texture(picture, uv);
    vec3 lit = texel.rgb * mix(light, vec3(1.05), texel.a);
    colour = vec4(mix(lit, hazeColour, hazeAt(length(position))), 1.0);
}
