uniform vec3 zenithColour;

in vec3 ray;

out vec4 colour;

void main() {
    vec3 direction = normalize(ray);
    vec3 sky = mix(hazeColour, zenithColour, clamp(2.4 * direction.y, 0.0, 1.0));
    float sunward = dot(direction, towardsSun);
    float glare = smoothstep(0.9988, 0.9992, sunward) * 3.0 + smoothstep(0.9, 1.0, sunward) * 0.2;
    sky += sunColour * glare * clamp(30.0 * direction.y, 0.0, 1.0);

    // Below the horizon it shows only beside water that is lower than the grass, as the bank.
    vec3 bank = vec3(0.42, 0.36, 0.29) * skyLightOn(vec3(0.0, 1.0, 0.0));
    colour = vec4(mix(bank, sky, hazeAt(eye.y / max(-direction.y, 1e-5))), 1.0);
}
