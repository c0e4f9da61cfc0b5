// Terrain is never turned, and its light is blended across each triangle.
in vec3 vertexPosition;
in vec3 vertexNormal;
in vec2 vertexUv;
in vec3 copyPosition;
in vec2 copyLight;

out vec2 uv;
out vec3 lampPlace;
out vec4 lightAndHaze;

void main() {
    vec3 position = copyPosition + vertexPosition;
    uv = vertexUv;
    lampPlace = lampPlaceOf(position);
    // Slopes are set off more than the sun alone would, so that the shape of a hill can be read.
    float relief = 1.0 + 0.3 * dot(vertexNormal.xz, normalize(towardsSun.xz));
    lightAndHaze = vec4(skyLightOn(vertexNormal) * 0.97 * relief * copyLight.x, hazeAt(length(position)));
    gl_Position = eyeToClip * vec4(position, 1.0);
}
