// A square that faces the eye.
in vec3 vertexPosition;
in vec3 copyPosition;
in vec2 copyLight; // How much of the light around it takes, and how opaque it is.
in vec4 copyLook;  // Its colour and its radius.

out vec2 uv;
flat out vec4 tint;

void main() {
    float range = length(copyPosition);
    uv = vertexPosition.xy;
    vec3 received = mix(vec3(1.0), ambientColour + 0.7 * sunColour, copyLight.x);
    // One that the camera passes through would fill the picture.
    tint = vec4(copyLook.rgb * received, copyLight.y * (1.0 - hazeAt(range)) * smoothstep(2.0, 5.0, range / copyLook.w));
    // A halo is in front of its lamp.
    vec3 middle = copyPosition * (1.0 - 0.6 * copyLook.w / range);
    vec3 corner = (normalize(viewRight) * uv.x + normalize(viewUp) * uv.y) * copyLook.w;
    gl_Position = eyeToClip * vec4(middle + corner * sign(tint.a), 1.0);
}
