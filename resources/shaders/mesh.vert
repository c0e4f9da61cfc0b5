in vec3 vertexPosition;
in vec3 vertexNormal;
in vec2 vertexUv;
in vec3 copyPosition;
in vec4 copyRotation;
in float copyBrightness;

out vec3 position;
out vec3 normal;
out vec2 uv;
flat out vec3 light;

vec3 turned(vec3 vector) {
    return vector + 2.0 * cross(copyRotation.xyz, cross(copyRotation.xyz, vector) + copyRotation.w * vector);
}

void main() {
    const vec3 towardsSun = normalize(vec3(-0.45, 0.72, 0.53));
    position = copyPosition + turned(vertexPosition);
    normal = turned(vertexNormal);
    uv = vertexUv;
    vec3 sky = vec3(0.62, 0.66, 0.76) * (0.95 + 0.1 * normal.y + 0.07 * normal.x);
    light = sky + vec3(0.54, 0.47, 0.33) * max(dot(normal, towardsSun), 0.0);
    light *= copyBrightness;
    gl_Position = eyeToClip * vec4(position, 1.0);
}
