in vec3 vertexPosition;

out vec3 ray;

void main() {
    ray = viewForward + viewRight * vertexPosition.x + viewUp * vertexPosition.y;
    gl_Position = vec4(vertexPosition.xy, 1.0, 1.0);
}
