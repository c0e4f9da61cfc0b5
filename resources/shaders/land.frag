in vec2 uv;
in vec3 lampPlace;
in vec4 lightAndHaze;
out vec4 colour;

void main() {
    vec3 lit = textureLod(picture, uv, 0.0).rgb * (lightAndHaze.rgb + lampLightAt(lampPlace));
    colour = vec4(mix(lit, hazeColour, lightAndHaze.a), 1.0);
}
