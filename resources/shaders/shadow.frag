INSIDE in vec2 uv;
flat in vec4 light;
out vec4 colour;

void main() {
    // Shadows and skid marks do not glow, so that number says how dark they are.
    vec2 inside = vec2(1.0 - smoothstep(0.55, 1.0, abs(uv.x)), 1.0 - smoothstep(0.7, 1.0, abs(uv.y)));
    colour = vec4(0.02, 0.03, 0.08, 0.5 * light.a * inside.x * inside.y);
}
