in vec3 vertexPosition;
in vec3 vertexNormal;
in vec2 vertexUv;
in vec3 copyPosition;
in vec4 copyRotation;
in vec2 copyLight; // Its brightness, and how much it glows.

out vec3 position;
out vec3 normal;
INSIDE out vec2 uv;
out vec3 lampPlace;
out vec4 shadowPlace;
out float haze;
out float footing;
flat out vec4 light;
flat out vec3 sunlight;
flat out float brightness;

vec3 turned(vec3 vector) {
    return vector + 2.0 * cross(copyRotation.xyz, cross(copyRotation.xyz, vector) + copyRotation.w * vector);
}

void main() {
    position = copyPosition + turned(vertexPosition);
    normal = turned(vertexNormal);
    uv = vertexUv;
    lampPlace = lampPlaceOf(position);
    shadowPlace = shadowPlaceOf(position, normal);
    haze = hazeAt(length(position));
    // A wall sees less of the sky near its foot.
    footing = 0.76 + 0.014 * vertexPosition.y + 40.0 * abs(vertexNormal.y);
    brightness = copyLight.x;
    light = vec4(ambientOn(normal) * brightness, copyLight.y);
    sunlight = sunOn(normal) * brightness;
    gl_Position = eyeToClip * vec4(position, 1.0);
}
