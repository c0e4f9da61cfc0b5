in vec3 position;
in vec3 normal;
INSIDE in vec2 uv;
out vec4 colour;

void main() {
    // Rings that travel at the beam's speed, on a tube that shows mostly at its rim.
    float phase = fract((uv.x - seconds) * 2.5);
    float pulse = phase * phase * phase;
    pulse *= pulse;
    float rim = 1.0 - abs(dot(normalize(normal), normalize(position)));
    float range = length(position);
    float fade = smoothstep(6.0, 30.0, range) * (1.0 - hazeAt(range));
    vec3 tint = textureLod(picture, vec2(0.5, uv.y), 0.0).rgb;
    colour = vec4(mix(tint, vec3(1.0), 0.35 * pulse), (0.11 + 0.28 * rim * rim + 0.45 * pulse) * fade);
}
