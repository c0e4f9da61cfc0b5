#include "core/edits/roads/stunt_shapes.h"

#include <algorithm>
#include <numeric>

namespace chicane {

namespace {

using ShapeSample = StuntShape::Sample;

constexpr double sampleSpacing = 2;

int samplesIn(double length) {
    return 2 * static_cast<int>(length / sampleSpacing / 2 + 1);
}

/// From 0 at each end of a length, up to 1 past the easing.
double easedAt(double along, double length, double easing) {
    return easedShare(std::min(1.0, std::min(along, length - along) / easing));
}

Vec3 turnedRight(const Vec3& vector, double degrees) {
    return Placement::facing(Vec3{0}, degrees).turn(vector);
}

/// It keeps the other's grips, if that has any.
void append(StuntShape& shape, const StuntShape& more) {
    const std::size_t join = shape.samples.size() - 1;
    const Vec3 origin = shape.samples.back().position;
    shape.samples.pop_back();
    for (ShapeSample sample : more.samples) {
        sample.position = origin + turnedRight(sample.position, shape.exitDegrees);
        sample.face = turnedRight(sample.face, shape.exitDegrees);
        shape.samples.push_back(sample);
    }
    shape.samples[join].isKnot = shape.samples.back().isKnot = true;
    shape.grips = more.grips[0] == 0 ? shape.grips : std::array{join + more.grips[0], join + more.grips[1]};
    shape.exitDegrees += more.exitDegrees;
}

/// Straight ahead, and from one slope to another.
StuntShape rampOf(double length, double rise = 0, Vec2 slopes = Vec2{0}) {
    StuntShape shape;
    for (int index = 1, count = samplesIn(length); index <= count; ++index) {
        const double t = 1.0 * index / count;
        shape.samples.push_back(
            {{0, rise * easedShare(t) + length * t * (1 - t) * (slopes.x * (1 - t) - slopes.y * t), length * t}});
    }
    return shape;
}

/// A level turn that eases in and out. `dress` is given each sample between its ends, with how much of the full
/// curvature it has, its heading, and its share of the way.
StuntShape turnOf(double degrees, double radius, double easing, const auto& dress) {
    const double arc = radius * std::abs(degrees) * pi / 180;
    easing = std::min(easing, arc);
    const int count = samplesIn(arc + easing);
    const double step = (arc + easing) / count;
    StuntShape shape{.exitDegrees = degrees};
    Vec3 place{0};
    double heading = 0;
    for (int index = 1; index <= count; ++index) {
        const double turn = degrees * step / arc * easedAt((index - 0.5) * step, arc + easing, easing);
        place += headingVector(heading + turn / 2) * step;
        heading += turn;
        dress(shape.samples.emplace_back(ShapeSample{place}), easedAt(index * step, arc + easing, easing), heading,
              1.0 * index / count);
    }
    shape.samples.back().face = Vec3{0};
    return shape;
}

StuntShape plainTurnOf(double degrees, double radius, double easing) {
    return turnOf(degrees, radius, easing, [](ShapeSample&, double, double, double) {});
}

StuntShape gripped(StuntShape shape, double firstShare, double secondShare) {
    const auto last = static_cast<double>(shape.samples.size() - 1);
    shape.grips = {static_cast<std::size_t>(firstShare * last), static_cast<std::size_t>(secondShare * last)};
    return shape;
}

/// It swings aside and back, just enough to pass itself.
StuntShape loopOf(double height, double lead, double halfDeck) {
    StuntShape body = turnOf(360, height / 2.15, 1.14 * height, [](ShapeSample& sample, double, double pitch, double) {
        sample.position = {0, sample.position.x, sample.position.z};
        sample.face = {0, portable::cosDegrees(pitch), -portable::sinDegrees(pitch)};
    });
    const double scale = height / body.samples[body.samples.size() / 2].position.y;
    std::ranges::for_each(body.samples, [&](ShapeSample& sample) { sample.position *= scale; });
    body.samples.back().position.y = body.exitDegrees = 0;
    StuntShape shape = rampOf(lead);
    append(shape, gripped(body, 0.33, 1));
    append(shape, rampOf(lead));
    shape.grips[1] = shape.samples.size() - 1;

    std::vector<double> distances{0};
    for (std::size_t index = 1; index < shape.samples.size(); ++index) {
        distances.push_back(distances.back() +
                            glm::distance(shape.samples[index - 1].position, shape.samples[index].position));
    }
    const auto swingAt = [&](double distance) {
        const double place = 2 * distance / distances.back() - 1;
        return place * squared(1 - squared(place));
    };
    const double middle = shape.samples.back().position.z / 2;
    const double crossing =
        distances[std::ranges::find_if(shape.samples,
                                       [&](const ShapeSample& sample) { return sample.position.z >= middle; }) -
                  shape.samples.begin()];
    const double reach = (halfDeck + 2) / -std::max(swingAt(crossing - 20), swingAt(crossing + 20));
    for (std::size_t index = 0; index < shape.samples.size(); ++index) {
        shape.samples[index].position.x = reach * swingAt(distances[index]);
    }
    return shape;
}

/// Round the inside of a barrel, turning fastest at the top, where a car needs that most.
StuntShape corkscrewOf(double height, double length, double halfDeck) {
    StuntShape shape = rampOf(length);
    const auto count = static_cast<double>(shape.samples.size() - 1);
    const auto humpAt = [&](std::size_t index) {
        return squared(portable::sinDegrees(180 * static_cast<double>(index) / count));
    };
    double hump = 0;
    for (std::size_t index = 1; index + 1 < shape.samples.size(); ++index) {
        const double t = static_cast<double>(index) / count;
        const double degrees = 360 * t - portable::sinDegrees(360 * t) * 180 / pi;
        ShapeSample& sample = shape.samples[index];
        sample.face = {-portable::sinDegrees(degrees), portable::cosDegrees(degrees), 0};
        sample.position += (up - sample.face) * (height / 2);
        // Its lower edge must clear the ground.
        hump = std::max(hump, (halfDeck * std::abs(sample.face.x) - sample.position.y) / humpAt(index));
    }
    for (std::size_t index = 0; index < shape.samples.size(); ++index) {
        shape.samples[index].position.y += hump * humpAt(index);
    }
    return gripped(shape, 0.37, 1);
}

StuntShape bankedTurnOf(double radius, double degrees, double bankDegrees, double halfDeck) {
    return gripped(turnOf(degrees, radius, 130 + bankDegrees,
                          [&](ShapeSample& sample, double share, double heading, double) {
                              const double sine = portable::sinDegrees(bankDegrees * share);
                              sample.position.y = halfDeck * sine;
                              sample.face = turnedRight({sine, portable::cosDegrees(bankDegrees * share), 0}, heading);
                          }),
                   0.5, 1);
}

StuntShape helixOf(double radius, double degrees, bool returns) {
    degrees = returns ? 360 * std::max(1.0, std::round(degrees / 360)) : degrees;
    const double rise = 44 * degrees / 360;
    StuntShape shape = gripped(turnOf(degrees, radius, 70,
                                      [&](ShapeSample& sample, double share, double, double t) {
                                          sample.position.y = rise * easedShare(t);
                                          sample.bankDegrees = 15 * share;
                                      }),
                               180 / std::max(degrees, 360.0), 1);
    if (returns) {
        append(shape, rampOf(55 * std::sqrt(rise), -rise));
        shape.grips[1] = shape.samples.size() - 1;
    }
    return shape;
}

/// A U-turn, drawn on a floor that curves up into a wall.
StuntShape quarterPipeOf(double radius, double steepestDegrees) {
    constexpr double approach = 110;
    StuntShape shape = rampOf(approach);
    append(shape, plainTurnOf(180, radius, 50));
    append(shape, rampOf(approach));
    const double furthest = shape.samples[shape.samples.size() / 2].position.z;
    const auto pitchAt = [&](double along) {
        return steepestDegrees * squared(along / furthest) * (2 - along / furthest);
    };
    Vec3 place{0};
    double last = 0;
    for (ShapeSample& sample : shape.samples) {
        const double along = sample.position.z;
        const double pitch = pitchAt((along + last) / 2);
        place +=
            Vec3{0, portable::sinDegrees(pitch), portable::cosDegrees(pitch)} * (along - std::exchange(last, along));
        sample = {{sample.position.x, place.y, place.z},
                  {0, portable::cosDegrees(pitchAt(along)), -portable::sinDegrees(pitchAt(along))}};
    }
    shape.samples.front() = {};
    shape.samples.back() = {flat(shape.samples.back().position)};
    return gripped(shape, 1, 0.5);
}

/// The landing falls away under the flight of a car that clears the gap by a quarter, and stays under faster ones.
StuntShape jumpOf(double height, double gap) {
    constexpr double slope = 0.25;
    constexpr double landingSlope = -0.8 * slope;
    const double range = 1.25 * gap;
    height = std::max(height, 0.2 * range);
    StuntShape shape = rampOf(2 * height / slope, height, {0, slope});
    StuntShape flight = rampOf(gap, -0.01 * range, {slope, -0.3 * slope});
    flight.samples.front().isGap = true;
    append(shape, flight);
    const std::size_t landing = shape.samples.size() - 1;
    append(shape, rampOf(0.45 * range, -0.06 * range, {-0.3 * slope, landingSlope}));
    append(shape, rampOf(0.4 * range, 0.4 * range * landingSlope, Vec2{landingSlope}));
    const double left = shape.samples.back().position.y;
    append(shape, rampOf(-2 * left / landingSlope, -left, {landingSlope, 0}));
    shape.grips = {shape.samples.size() - 1, landing};
    return shape;
}

StuntShape pipeOf(double diameter, double length, bool isOuter) {
    const double mouth = 3.5 * diameter;
    const double rise = isOuter ? 1.1 * diameter + 4 : 0;
    StuntShape shape;
    const auto addSlope = [&](double sense) {
        if (isOuter) {
            append(shape, rampOf(40 * std::sqrt(rise), sense * rise));
        }
    };
    const auto addTube = [&](double own, double curlAtStart) {
        StuntShape tube = rampOf(own);
        tube.samples.front() = {
            .curlDegrees = curlAtStart, .width = curlAtStart == 0 ? 0 : diameter, .isMagnetic = isOuter};
        append(shape, tube);
    };
    addSlope(1);
    addTube(mouth, 0);
    const std::size_t first = shape.samples.size() - 1;
    addTube(length, isOuter ? -360 : 360);
    addTube(mouth, isOuter ? -360 : 360);
    addSlope(-1);
    shape.grips = {first, shape.samples.size() - 1};
    return shape;
}

StuntShape rightHandShapeOf(const StuntSpec& spec, double halfDeck, bool returns) {
    const auto [first, second] = spec.sizes;
    switch (spec.piece) {
    case StuntPiece::Loop:
        return loopOf(first, second, halfDeck);
    case StuntPiece::Corkscrew:
        return corkscrewOf(first, second, halfDeck);
    case StuntPiece::Helix:
        return helixOf(first, second, returns);
    case StuntPiece::WallRide:
        return bankedTurnOf(first, second, 90, halfDeck);
    case StuntPiece::BankedTurn:
        return bankedTurnOf(first, second, 50, halfDeck);
    case StuntPiece::QuarterPipe:
        return quarterPipeOf(first, second);
    case StuntPiece::Jump:
        return jumpOf(first, second);
    case StuntPiece::Pipe:
    case StuntPiece::OuterPipe:
        break;
    }
    return pipeOf(first, second, spec.piece == StuntPiece::OuterPipe);
}

} // namespace

std::array<StuntDial, 2> dialsOf(StuntPiece piece) {
    constexpr StuntDial turn{"Turn", "°", {60, 270}, 150, 5};
    constexpr std::array pipe{StuntDial{"Diameter", "u", {36, 150}, 46, 1},
                              StuntDial{"Length", "u", {40, 2000}, 260, 10}};
    constexpr std::array<std::array<StuntDial, 2>, 9> dials{{
        {{{"Height", "u", {70, 900}, 170, 2, true}, {"Lead", "u", {40, 600}, 110, 2, true}}},
        {{{"Height", "u", {60, 400}, 100, 2, true}, {"Length", "u", {300, 3000}, 620, 10, true}}},
        {{{"Radius", "u", {60, 600}, 120, 2, true}, {"Turn", "°", {180, 1440}, 360, 15}}},
        {{{"Radius", "u", {70, 700}, 120, 2, true}, turn}},
        {{{"Radius", "u", {70, 700}, 130, 2, true}, turn}},
        {{{"Radius", "u", {55, 400}, 80, 2, true}, {"Steepness", "°", {40, 90}, 65, 1}}},
        {{{"Height", "u", {10, 200}, 24, 1, true}, {"Gap", "u", {30, 500}, 80, 2, true}}},
        pipe,
        pipe,
    }};
    return dials[static_cast<std::size_t>(piece)];
}

StuntSpec StuntSpec::usual(StuntPiece piece, const CarSpec& car) {
    // A car that is much faster seldom has the room to show it.
    const double scale = std::min(squared(car.topSpeed / CarSpec{}.topSpeed), 2.5);
    StuntSpec spec{piece};
    std::ranges::transform(dialsOf(piece), spec.sizes.begin(), [&](const StuntDial& dial) {
        return std::clamp(std::round(dial.usual * (dial.growsWithSpeed ? scale : 1)), dial.range.least,
                          dial.range.most);
    });
    return spec;
}

StuntShape shapeOf(const StuntSpec& spec, double width, bool returns) {
    StuntShape shape = rightHandShapeOf(spec, ArcStation{.width = width}.halfDeckWidth(), returns);
    if (const double turn = std::remainder(shape.exitDegrees, 360); returns && turn != 0) {
        // It swings out first, and in again afterwards.
        const StuntShape swing = plainTurnOf(-shape.exitDegrees / 2, std::max(150.0, 1.2 * spec.sizes[0]), 40);
        const StuntShape own = std::exchange(shape, swing);
        append(shape, own);
        append(shape, swing);
    }
    for (ShapeSample& sample : std::span(shape.samples).first(spec.goesLeft ? shape.samples.size() : 0)) {
        sample.position.x *= -1;
        sample.face.x *= -1;
        sample.bankDegrees *= -1;
    }
    return shape;
}

} // namespace chicane
