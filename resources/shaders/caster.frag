uniform sampler2D opacityPicture;

in vec2 uv;

void main() {
#ifdef WITH_OPACITY
    if (textureLod(opacityPicture, uv, 0.0).r < 0.5) {
        discard;
    }
#endif
}
