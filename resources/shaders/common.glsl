#version 330 core
// Put in front of every shader. Positions are relative to the eye.

uniform mat4 eyeToClip;
uniform vec3 eye;
uniform float hazeDistance;
uniform float seconds;
uniform sampler2D picture;

const vec3 hazeColour = vec3(0.80, 0.89, 0.96);

float hazeAt(float range) {
    float share = clamp((range / hazeDistance - 0.3) / 0.7, 0.0, 1.0);
    return share * share;
}
