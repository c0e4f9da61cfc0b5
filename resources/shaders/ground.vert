uniform float eyeClearance;

in vec3 vertexPosition;

out vec3 position;

void main() {
    // A square of the ground round the eye, as far as the haze.
    position = vec3(vertexPosition.x * hazeDistance, -eyeClearance, vertexPosition.z * hazeDistance);
    gl_Position = eyeToClip * vec4(position, 1.0);
}
