in vec3 vertexPosition;
in vec3 vertexNormal;
in vec2 vertexUv;
in vec3 copyPosition;
in vec4 copyRotation;
in vec2 copyLight; // Its brightness, and how much it glows.

out vec3 position;
out vec3 normal;
out vec2 uv;
out vec3 lampPlace;
out float haze;
flat out vec4 light;
out vec3 frontLight;
out vec3 backLight;

vec3 turned(vec3 vector) {
    return vector + 2.0 * cross(copyRotation.xyz, cross(copyRotation.xyz, vector) + copyRotation.w * vector);
}

void main() {
    position = copyPosition + turned(vertexPosition);
    normal = turned(vertexNormal);
    uv = vertexUv;
    lampPlace = lampPlaceOf(position);
    haze = hazeAt(length(position));
    frontLight = skyLightOn(normal) * copyLight.x;
    backLight = skyLightOn(-normal) * copyLight.x;
    light = vec4(frontLight, copyLight.y);
    gl_Position = eyeToClip * vec4(position, 1.0);
}
