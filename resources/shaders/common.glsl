// Put in front of every shader. Positions are relative to the eye. Each choice is a variant, such as WITH_LAMPS, because
// a software renderer works through both sides of an `if`.

// With several samples, a pixel's middle may lie outside its triangle, and on another's part of the texture.
#ifdef WITH_SOFT_LIGHT
#define INSIDE centroid
#else
#define INSIDE
#endif

uniform mat4 eyeToClip;
uniform vec3 eye;
uniform vec3 viewRight;
uniform vec3 viewUp;
uniform vec3 viewForward;
uniform float hazeDistance;
uniform float seconds;
uniform sampler2D picture;
uniform sampler2D noise; // It tiles. Red has large soft shapes, and green has ripples.

uniform vec3 ambientColour;
uniform vec3 sunColour;
uniform vec3 towardsSun;
uniform vec3 hazeColour;
uniform vec3 zenithColour;

uniform sampler2D lightMap;
uniform float eyeOverLightMap;
uniform vec3 lightMapPlace; // Its corner's x and z, and one over its side.

uniform sampler2DShadow sunMap;
uniform mat4 eyeToSunMap;
uniform sampler2DShadow skyMap; // From straight above.
uniform mat4 eyeToSkyMap;
uniform float shadowRange;
uniform float shadowTexel;

vec3 ambientOn(vec3 normal) {
    return ambientColour * (0.9 + 0.14 * normal.y + 0.07 * normal.x);
}

vec3 sunOn(vec3 normal) {
    return sunColour * max(dot(normal, towardsSun), 0.0);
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

// Its place on the sun's map, and how much shadows count there. They fade out before the map ends.
vec4 shadowPlaceOf(vec3 position, vec3 normal) {
    return vec4((eyeToSunMap * vec4(position + normal * (1.2 * shadowTexel), 1.0)).xyz,
                4.0 - 4.0 * dot(position, viewForward) / shadowRange);
}

float sunShareAt(vec4 place) {
#if defined(WITH_SOFT_LIGHT)
    vec3 reach = vec3(0.7 / vec2(textureSize(sunMap, 0)), 0.0);
    vec3 other = reach * vec3(1.0, -1.0, 0.0);
    float share = texture(sunMap, place.xyz + reach) + texture(sunMap, place.xyz - reach) +
                  texture(sunMap, place.xyz + other) + texture(sunMap, place.xyz - other);
    return mix(1.0, share / 4.0, clamp(place.w, 0.0, 1.0));
#elif defined(WITH_SHADOWS)
    return mix(1.0, textureLod(sunMap, place.xyz, 0.0), clamp(place.w, 0.0, 1.0));
#else
    return 1.0;
#endif
}

// Ambient occlusion: less where things stand over the points round about.
float skyShareAt(vec3 position, vec3 normal) {
#ifdef WITH_SOFT_LIGHT
    float open = 0.0;
    for (int index = 0; index < 16; ++index) {
        float radius = 0.6 + 0.5 * float(index);
        vec3 offset = vec3(cos(2.4 * float(index)), 0.0, sin(2.4 * float(index))) * radius;
        offset += normal * (shadowTexel + 0.7 * radius - dot(offset, normal));
        open += texture(skyMap, (eyeToSkyMap * vec4(position + offset, 1.0)).xyz);
    }
    return 1.0 - 0.42 * (1.0 - open / 16.0) * clamp(shadowPlaceOf(position, normal).w, 0.0, 1.0);
#else
    return 1.0;
#endif
}

float hazeAt(float range) {
    float share = clamp((range / hazeDistance - 0.2) / 0.8, 0.0, 1.0);
    return share * share;
}

// From 0 to 1, with the crests near 1. They rise and fall as they drift.
float rippleAt(vec2 place) {
    float phase = 2.5 * textureLod(noise, place * 0.0035 + seconds * vec2(0.004, 0.003), 0.0).g + 0.3 * seconds;
    return abs(2.0 * fract(phase) - 1.0);
}
