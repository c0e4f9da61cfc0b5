uniform mat4 middleToClip;

in vec3 vertexPosition;
in vec2 vertexUv;
in vec3 copyPosition; // From the middle of the shadow map.
in vec4 copyRotation;

out vec2 uv;

void main() {
    vec3 axis = copyRotation.xyz;
    vec3 turned = vertexPosition + 2.0 * cross(axis, cross(axis, vertexPosition) + copyRotation.w * vertexPosition);
    uv = vertexUv;
    gl_Position = middleToClip * vec4(copyPosition + turned, 1.0);
}
