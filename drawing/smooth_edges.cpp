#include "drawing/smooth_edges.h"

#include <cstring>
#include <thread>
#include <vector>

namespace chicane {
namespace {

using Pixel = std::uint32_t;

constexpr std::uint8_t edgeBelow = 1;
constexpr std::uint8_t edgeRight = 2;

/// The share is in 256ths.
Pixel blendOf(Pixel from, Pixel to, Pixel share) {
    const auto pair = [&](int shift) {
        return (((from >> shift & 0xFF00FF) * (256 - share) + (to >> shift & 0xFF00FF) * share) >> 8 & 0xFF00FF)
               << shift;
    };
    return pair(0) | pair(8);
}

/// For each pixel, whether it differs from the one below it and the one to its right. None is marked on the border.
std::vector<std::uint8_t> edgesOf(const Pixel* pixels, std::ptrdiff_t width, std::ptrdiff_t height) {
    constexpr int leastStep = 44;
    const auto differ = [](Pixel a, Pixel b) {
        const auto weight = [](Pixel pixel) {
            return static_cast<int>((pixel & 0xFF) + (pixel >> 7 & 0x1FE) + (pixel >> 16 & 0xFF));
        };
        return std::abs(weight(a) - weight(b)) > leastStep;
    };
    // The spare bytes let the last few be read as one word.
    std::vector<std::uint8_t> edges(width * height + sizeof(std::uint64_t));
    std::uint8_t* marks = edges.data();
    for (std::ptrdiff_t row = width; row < width * (height - 1); row += width) {
        for (std::ptrdiff_t at = row + 1; at < row + width - 1; ++at) {
            marks[at] = (differ(pixels[at], pixels[at + width]) ? edgeBelow : 0) |
                        (differ(pixels[at], pixels[at + 1]) ? edgeRight : 0);
        }
    }
    return edges;
}

/// Smooths the run of edges of one kind that begins at `first`. `along` and `across` are steps between pixels.
void smoothRun(Pixel* pixels, const std::uint8_t* edges, std::ptrdiff_t first, std::uint8_t kind, std::ptrdiff_t along,
               std::ptrdiff_t across) {
    const std::uint8_t crossing = kind ^ (edgeBelow | edgeRight);
    std::ptrdiff_t length = 1;
    while ((edges[first + length * along] & kind) != 0) {
        ++length;
    }
    // At each end the edge steps to one side, and the pixels of that side are partly the other's.
    const auto smoothEnd = [&](std::ptrdiff_t end, std::ptrdiff_t step, std::ptrdiff_t inwards) {
        const bool isNear = (edges[step] & crossing) != 0;
        if (isNear == ((edges[step + across] & crossing) != 0)) {
            return;
        }
        for (std::ptrdiff_t index = 0; 2 * index < length; ++index) {
            const std::ptrdiff_t at = end + index * inwards;
            Pixel& own = pixels[isNear ? at : at + across];
            const auto share =
                static_cast<Pixel>(std::max<std::ptrdiff_t>(128 * (length - 2 * index - 1), 32) / length);
            own = blendOf(own, pixels[isNear ? at + across : at], share);
        }
    };
    const std::ptrdiff_t last = first + (length - 1) * along;
    smoothEnd(first, first - along, along);
    smoothEnd(last, last, -along);
}

void smoothRows(Pixel* pixels, std::ptrdiff_t width, std::ptrdiff_t height) {
    const std::vector<std::uint8_t> edges = edgesOf(pixels, width, height);
    for (std::ptrdiff_t word = 0; word < width * height; word += sizeof(std::uint64_t)) {
        std::uint64_t any = 0;
        std::memcpy(&any, &edges[word], sizeof any);
        for (std::ptrdiff_t at = word; any != 0 && at < word + std::ptrdiff_t{sizeof any}; ++at) {
            if ((edges[at] & edgeBelow) != 0 && (edges[at - 1] & edgeBelow) == 0) {
                smoothRun(pixels, edges.data(), at, edgeBelow, 1, width);
            }
            if ((edges[at] & edgeRight) != 0 && (edges[at - width] & edgeRight) == 0) {
                smoothRun(pixels, edges.data(), at, edgeRight, width, 1);
            }
        }
    }
}

} // namespace

void smoothEdges(QImage& image) {
    auto* pixels = reinterpret_cast<Pixel*>(image.bits());
    const std::ptrdiff_t width = image.width();
    const std::ptrdiff_t half = image.height() / 2;
    // The renderer's own threads are waiting just now.
    const std::jthread upper(smoothRows, pixels, width, half);
    smoothRows(pixels + width * half, width, image.height() - half);
}

} // namespace chicane
