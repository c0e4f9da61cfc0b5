#include "core/level/beam_path.h"

#include <utility>

namespace chicane {

std::size_t BeamSpec::faultCount() const {
    std::size_t count = 0;
    for (std::size_t piece = 0; piece < pieceCount(); ++piece) {
        count += fault(piece) == PieceFault::None ? 0 : 1;
    }
    return count;
}

double offsetStretch(const CurveFrame& frame, const Vec3& offset) {
    return std::max(0.1, 1 - glm::dot(frame.curvature, offset));
}

BeamPath::BeamPath(BeamSpec spec) : m_spec(std::move(spec)) {
    for (std::size_t index = 0; index < m_spec.pieceCount(); ++index) {
        Piece piece{ArcPiece(m_spec.points[index], m_spec.pieceEnd(index))};
        for (int sample = 0; sample <= samplesPerPiece; ++sample) {
            piece.samples[sample] = piece.curve.at(static_cast<double>(sample) / samplesPerPiece);
            piece.bounds.include(piece.samples[sample]);
            if (sample > 0) {
                const double chord = glm::distance(piece.samples[sample - 1], piece.samples[sample]);
                piece.distances[sample] = piece.distances[sample - 1] + chord;
            }
        }
        // The curve bulges between its samples, by far less than this share of its length.
        piece.bounds = piece.bounds.grown(m_spec.radius + piece.distances.back() / 200);
        m_bounds.include(piece.bounds);
        m_pieces.push_back(piece);
    }
}

double BeamPath::length() const {
    double total = 0;
    for (const Piece& piece : m_pieces) {
        total += piece.curve.length();
    }
    return total;
}

double BeamPath::leastRadius() const {
    double least = infinity;
    for (const Piece& piece : m_pieces) {
        least = std::min(least, piece.curve.leastRadius());
    }
    return least;
}

std::size_t BeamPath::pieceOf(double place) const {
    return std::min(static_cast<std::size_t>(place), m_pieces.size() - 1);
}

CurveFrame BeamPath::frameAt(double place) const {
    const std::size_t piece = pieceOf(place);
    return m_pieces[piece].curve.frameAt(place - static_cast<double>(piece));
}

double BeamPath::speedAt(double place) const {
    const std::size_t index = pieceOf(place);
    const auto& distances = m_pieces[index].distances;
    const double samples = (place - static_cast<double>(index)) * samplesPerPiece;
    const int sample = std::min(static_cast<int>(samples), samplesPerPiece - 1);
    const double distance = glm::mix(distances[sample], distances[sample + 1], samples - sample);
    const double fromSpeed = glm::length(m_spec.points[index].velocity);
    const double toSpeed = glm::length(m_spec.pieceEnd(index).velocity);
    return fromSpeed + (toSpeed - fromSpeed) * distance / distances.back();
}

double BeamPath::confine(double place) const {
    const auto end = static_cast<double>(m_pieces.size());
    return std::clamp(m_spec.closed ? place - end * std::floor(place / end) : place, 0.0, end);
}

double BeamPath::roughPlace(const Vec3& point) const {
    double place = -1;
    double nearest = infinity;
    for (std::size_t index = 0; index < m_pieces.size(); ++index) {
        const Piece& piece = m_pieces[index];
        if (!piece.bounds.contains(point)) {
            continue;
        }
        const double reachSquared = squared(m_spec.radius + piece.distances.back() / samplesPerPiece);
        for (int sample = 0; sample <= samplesPerPiece; ++sample) {
            const double distanceSquared = lengthSquared(piece.samples[sample] - point);
            if (distanceSquared < std::min(nearest, reachSquared)) {
                nearest = distanceSquared;
                place = static_cast<double>(index) + static_cast<double>(sample) / samplesPerPiece;
            }
        }
    }
    return place;
}

double BeamPath::refinePlace(double guess, const Vec3& point) const {
    constexpr int newtonSteps = 4;
    constexpr double closeEnough = 1e-6;
    double place = guess;
    for (int step = 0; step < newtonSteps; ++step) {
        const CurveFrame frame = frameAt(place);
        const Vec3 offset = point - frame.position;
        const double ahead = glm::dot(offset, frame.tangent);
        if (std::abs(ahead) < closeEnough) {
            break;
        }
        place = confine(place + ahead / (offsetStretch(frame, offset) * frame.pace));
    }
    return place;
}

std::vector<double> BeamPath::places(double spacing, int perPiece) const {
    constexpr double mostPerPiece = 256;
    std::vector<double> result;
    for (std::size_t index = 0; index < m_pieces.size(); ++index) {
        const double wanted = std::min(std::ceil(m_pieces[index].distances.back() / spacing), mostPerPiece);
        const int count = std::max(perPiece, static_cast<int>(wanted));
        for (int sample = 0; sample < count; ++sample) {
            result.push_back(static_cast<double>(index) + static_cast<double>(sample) / count);
        }
    }
    result.push_back(static_cast<double>(m_pieces.size()));
    return result;
}

} // namespace chicane
