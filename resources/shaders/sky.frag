uniform float eyeClearance;
uniform vec4 cloud; // Its colour, and how much there is.
uniform float stars;

in vec3 ray;

out vec4 colour;

void main() {
    vec3 direction = normalize(ray);
    float height = max(direction.y, 0.0);
    vec3 sky = mix(hazeColour, zenithColour, min(2.4 * height, 1.0));
    float sunward = dot(direction, towardsSun);
    float halo = max(0.0, 8.0 * sunward - 7.0);
    sky += sunColour * ((clamp((sunward - 0.999) * 4000.0, 0.0, 1.0) * 4.0 + halo * halo * 0.45) * min(30.0 * height, 1.0));

#ifdef WITH_STARS
    uvec3 cell = uvec3(direction * 260.0 + 300.0);
    uint bits = cell.x * 2654435761u + cell.y * 40503u * cell.z + cell.z * 97531u;
    bits = (bits ^ (bits >> 15u)) * 2246822519u;
    float chance = float(bits >> 16u) / 65536.0;
    sky += max(0.0, chance - 0.996) * 240.0 * stars * min(6.0 * height, 1.0);
#endif
    // A layer of cloud, whose thick parts are darker.
    float thickness = textureLod(noise, direction.xz * (0.17 / (height + 0.14)) + 0.002 * seconds, 0.0).r - 0.55;
    vec3 cloudColour = cloud.rgb * (1.04 - 0.75 * max(0.0, thickness - 0.1)) + sunColour * (0.4 * halo);
    sky = mix(sky, cloudColour, clamp(7.0 * thickness, 0.0, 0.93) * cloud.a * min(9.0 * height, 1.0));

    // Below the horizon it shows only beside water that is lower than the grass, as the bank.
    vec3 bank = vec3(0.42, 0.36, 0.29) * (ambientColour + 0.7 * sunColour);
    colour = vec4(direction.y * hazeDistance < -1.02 * eyeClearance ? bank : sky, 1.0);
}
