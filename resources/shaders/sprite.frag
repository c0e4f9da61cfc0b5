in vec2 uv;
flat in vec4 tint;

out vec4 colour;

void main() {
    float inside = max(0.0, 1.0 - dot(uv, uv));
#ifdef GLOWING
    inside *= inside * inside;
#endif
    colour = vec4(tint.rgb, tint.a * inside);
}
