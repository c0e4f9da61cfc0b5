uniform float eyeClearance;

in vec3 vertexPosition;

out vec3 position;
out vec4 shadowPlace;

void main() {
    // A square of the ground round the eye, as far as the haze.
    position = vec3(vertexPosition.x * hazeDistance, -eyeClearance, vertexPosition.z * hazeDistance);
    shadowPlace = shadowPlaceOf(position, vec3(0.0, 1.0, 0.0));
    gl_Position = eyeToClip * vec4(position, 1.0);
}
