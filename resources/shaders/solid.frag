in vec2 uv;
in vec3 lampPlace;
in float haze;
flat in vec4 light;

out vec4 colour;

void main() {
    // A texel's alpha says how much it shines by itself.
    vec4 texel = texture(picture, uv);
    vec3 lit = texel.rgb * mix(light.rgb + lampLightAt(lampPlace), vec3(1.05), texel.a * light.a);
    colour = vec4(mix(lit, hazeColour, haze), 1.0);
}
