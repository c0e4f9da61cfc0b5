uniform vec3 zenithColour;
uniform float eyeClearance;

in vec3 ray;

out vec4 colour;

void main() {
    vec3 direction = normalize(ray);
    vec3 sky = mix(hazeColour, zenithColour, clamp(2.4 * direction.y, 0.0, 1.0));
    float sunward = dot(direction, towardsSun);
    float glare = smoothstep(0.9988, 0.9992, sunward) * 3.0 + smoothstep(0.9, 1.0, sunward) * 0.2;
    sky += sunColour * glare * clamp(30.0 * direction.y, 0.0, 1.0);

#ifdef WITH_STARS
    uvec3 cell = uvec3(direction * 260.0 + 300.0);
    uint bits = cell.x * 2654435761u + cell.y * 40503u * cell.z + cell.z * 97531u;
    bits = (bits ^ (bits >> 15u)) * 2246822519u;
    float chance = float(bits >> 16u) / 65536.0;
    sky += max(0.0, chance - 0.996) * 240.0 * clamp(6.0 * direction.y, 0.0, 1.0);
#endif
    // Below the horizon it shows only beside water that is lower than the grass, as the bank.
    vec3 bank = vec3(0.42, 0.36, 0.29) * skyLightOn(vec3(0.0, 1.0, 0.0));
    colour = vec4(mix(bank, sky, hazeAt(eyeClearance / max(-direction.y, 1e-5))), 1.0);
}
