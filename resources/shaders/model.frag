// A part of a mesh from a model file, which may be smooth, two-sided, cut out or blended.
uniform sampler2D opacityPicture;

in vec3 position;
in vec3 normal;
INSIDE in vec2 uv;
in vec3 lampPlace;
in vec4 shadowPlace;
in float haze;
flat in float brightness;
flat in vec4 light;

out vec4 colour;

void main() {
    float opacity = 1.0;
#ifdef WITH_OPACITY
    opacity = texture(opacityPicture, uv).r;
#ifndef BLENDED
    if (opacity < 0.5) {
        discard;
    }
    opacity = 1.0;
#endif
#endif
    vec4 texel = texture(picture, uv);
    vec3 facing = gl_FrontFacing ? normal : -normal;
    vec4 place = gl_FrontFacing ? shadowPlace : shadowPlaceOf(position, facing);
    vec3 received = (ambientOn(facing) * skyShareAt(position, facing) + sunOn(facing) * sunShareAt(place)) * brightness +
                    lampLightAt(lampPlace);
    colour = vec4(mix(texel.rgb * mix(received, vec3(1.0), texel.a * light.a), hazeColour, haze), opacity);
}
