in vec3 position;
in vec3 normal;
INSIDE in vec2 uv;
in vec3 lampPlace;
in vec4 shadowPlace;
in vec3 shares;

out vec4 colour;

void main() {
    float sunShare = sunShareAt(shadowPlace);
    vec3 received = ambientColour * (shares.x * skyShareAt(position, normal)) + sunColour * (shares.y * sunShare);
    vec3 lit = textureLod(picture, uv, 0.0).rgb * (received + lampLightAt(lampPlace));
#ifdef WATER
    float range = length(position);
    float ripple = mix(rippleAt(eye.xz + position.xz), 0.5, min(1.0, range / 2200.0));
    float grazing = 1.0 - min(1.0, abs(position.y) / range);
    grazing *= grazing;
    lit = mix(lit * (0.94 + 0.1 * ripple), mix(zenithColour, hazeColour, 0.5), grazing * grazing * (0.15 + 0.35 * ripple));
    float glint = max(0.0, dot(position * vec3(1.0, -1.0, 1.0), towardsSun) / range - 0.8);
    lit += sunColour * (sunShare * smoothstep(0.8, 1.0, ripple) * (0.22 + 5.0 * glint));
#endif
    colour = vec4(mix(lit, hazeColour, shares.z), 1.0);
}
