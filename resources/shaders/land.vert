// Terrain is never turned, and its light is blended across each triangle.
in vec3 vertexPosition;
in vec3 vertexNormal;
in vec2 vertexUv;
in vec3 copyPosition;
in vec2 copyLight;

out vec3 position;
out vec3 normal;
INSIDE out vec2 uv;
out vec3 lampPlace;
out vec4 shadowPlace;
out vec3 shares; // Of the ambient light, the sun and the haze.

void main() {
    position = copyPosition + vertexPosition;
    normal = vertexNormal;
    uv = vertexUv;
    lampPlace = lampPlaceOf(position);
    // The ground that cast the shadows may have been another LOD.
    shadowPlace = shadowPlaceOf(position + normal * (0.5 + 0.004 * length(position)), normal);
    // Slopes are set off more than the sun alone would, so that the shape of a hill can be read.
    float relief = 0.97 * copyLight.x * (1.0 + 0.25 * dot(normal.xz, normalize(towardsSun.xz)));
    shares = vec3((0.9 + 0.14 * normal.y) * relief, max(dot(normal, towardsSun), 0.0) * relief, hazeAt(length(position)));
    gl_Position = eyeToClip * vec4(position, 1.0);
}
