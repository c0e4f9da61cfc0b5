// The mean of a pixel's samples. Qt3D's own blit copies depth too, with a filter that OpenGL refuses.
uniform sampler2DMS samples;

out vec4 colour;

void main() {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < SAMPLE_COUNT; ++index) {
        sum += texelFetch(samples, ivec2(gl_FragCoord.xy), index).rgb;
    }
    colour = vec4(sum / float(SAMPLE_COUNT), 1.0);
}
