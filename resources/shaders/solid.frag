in vec3 position;
in vec3 normal;
INSIDE in vec2 uv;
in vec3 lampPlace;
in vec4 shadowPlace;
in float haze;
in float footing;
flat in vec4 light;
flat in vec3 sunlight;

out vec4 colour;

void main() {
    // A texel's alpha says how much it shines by itself.
    vec4 texel = texture(picture, uv);
    vec3 received = light.rgb * (clamp(footing, 0.8, 1.0) * skyShareAt(position, normal)) +
                    sunlight * sunShareAt(shadowPlace) + lampLightAt(lampPlace);
    colour = vec4(mix(texel.rgb * mix(received, vec3(1.05), texel.a * light.a), hazeColour, haze), 1.0);
}
