// Put in front of every shader. Positions are relative to the eye. Only what lamps reach is drawn WITH_LAMPS, because a
// software renderer works through both sides of an `if`.

uniform mat4 eyeToClip;
uniform vec3 eye;
uniform float hazeDistance;
uniform float seconds;
uniform sampler2D picture;

uniform vec3 ambientColour;
uniform vec3 sunColour;
uniform vec3 towardsSun;
uniform vec3 hazeColour;

uniform sampler2D lightMap;

uniform float eyeOverLightMap;
uniform vec3 lightMapPlace; // Its corner's x and z, and one over its side.

vec3 skyLightOn(vec3 normal) {
    return ambientColour * (0.95 + 0.1 * normal.y + 0.07 * normal.x) + sunColour * max(dot(normal, towardsSun), 0.0);
}

// Its place on the light map, and its height.
vec3 lampPlaceOf(vec3 position) {
    return vec3((position.xz - lightMapPlace.xy) * lightMapPlace.z, position.y + eyeOverLightMap);
}

vec3 lampLightAt(vec3 lampPlace) {
#ifdef WITH_LAMPS
    vec4 texel = textureLod(lightMap, lampPlace.xy, 0.0);
    return texel.rgb * clamp(2.7 - abs(lampPlace.z - texel.a * 510.0) / 17.0, 0.0, 2.0);
#else
    return vec3(0.0);
#endif
}

float hazeAt(float range) {
    float share = clamp((range / hazeDistance - 0.3) / 0.7, 0.0, 1.0);
    return share * share;
}
