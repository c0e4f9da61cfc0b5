#include "formats/models/obj_geometry.h"

#include "core/model/art/model.h"
#include "formats/models/triangulation.h"

#include <charconv>
#include <optional>

namespace chicane {
namespace {

constexpr std::string_view blanks = " \t";

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Takes all up to the first of the marks off the text, and that mark too.
std::string_view takeUpTo(std::string_view& text, std::string_view marks) {
    const std::string_view taken = text.substr(0, text.find_first_of(marks));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

std::string_view takeWord(std::string_view& text) {
    text = trimmed(text);
    return text.starts_with('#') ? std::string_view{} : takeUpTo(text, blanks);
}

template <typename Number>
std::optional<Number> numberIn(std::string_view word) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    Number number{};
    const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc{} && stop == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

class ObjLineReader {
public:
    ObjGeometry geometry;

    Result<> readLine(std::string_view line) {
        const std::string_view keyword = takeWord(line);
        if (keyword == "f") {
            return readFace(line.substr(0, line.find('#')));
        }
        if (keyword == "v") {
            return readNumbers(line, 3, geometry.positions);
        }
        if (keyword == "vt" || keyword == "vn") {
            return keyword == "vt" ? readNumbers(line, 1, geometry.uvs) : readNumbers(line, 3, geometry.normals);
        }
        if (keyword == "F" || keyword == "V" || keyword == "VT" || keyword == "VN") {
            return fail(R"("{}" must be in lower case)", keyword);
        }
        if (keyword == "mtllib") {
            geometry.libraries.emplace_back(trimmed(line));
        } else if (keyword == "usemtl") {
            geometry.materials.emplace_back(trimmed(line));
        }
        return {};
    }

private:
    Result<> readNumbers(std::string_view line, std::size_t least, std::vector<glm::vec3>& list) {
        constexpr double largest = 1e9;
        std::array<float, 6> numbers{};
        std::size_t count = 0;
        for (std::string_view word = takeWord(line); !word.empty(); word = takeWord(line), ++count) {
            const std::optional<double> number = numberIn<double>(word);
            if (!number) {
                return fail(R"("{:.20}" is not a number such as -1.5)", word);
            }
            // Exporters write "nan" for the normal of a face with no area.
            const bool isInRange = std::abs(*number) <= largest;
            if (!isInRange && &list != &geometry.normals) {
                return fail("{:.20} is not from -{:g} to {:g}", word, largest, largest);
            }
            if (count < numbers.size() && isInRange) {
                numbers[count] = static_cast<float>(*number);
            }
        }
        list.emplace_back(numbers[0], numbers[1], numbers[2]);
        if (count >= numbers.size() && &list == &geometry.positions) {
            geometry.colours.emplace_back(numbers[3], numbers[4], numbers[5]);
        }
        return count < least ? fail("it needs {} numbers, but has {}; is the file cut short?", least, count)
                             : Result<>{};
    }

    Result<> readFace(std::string_view line) {
        // A face is cut into triangles in time that grows with the square of its corners.
        constexpr std::size_t mostCorners = 10'000;
        std::vector<ObjCorner> corners;
        std::vector<Vec3> outline;
        for (std::string_view word = takeWord(line); !word.empty() && corners.size() <= mostCorners;
             word = takeWord(line)) {
            const std::optional<ObjCorner> corner = cornerOf(word);
            if (!corner) {
                return fail(R"(the corner "{:.30}" names nothing that comes before it)", word);
            }
            corners.push_back(*corner);
            outline.emplace_back(geometry.positions[corner->position]);
        }
        if (corners.size() < 3) {
            return fail("a face needs three corners, but has {}; is the file cut short?", corners.size());
        }
        if (corners.size() > mostCorners) {
            return fail("a face has more than the limit of {} corners", mostCorners);
        }
        for (const auto& [first, second, third] : triangulate(outline)) {
            geometry.triangles.push_back(
                {{corners[first], corners[second], corners[third]}, static_cast<int>(geometry.materials.size()) - 1});
        }
        m_mostTriangles += std::ssize(corners) - 2;
        return m_mostTriangles > maxModelTriangles ? fail("the model has more than the limit of 2 million triangles")
                                                   : Result<>{};
    }

    /// "v", "v/vt", "v//vn" or "v/vt/vn". A negative number counts back from the last so far.
    std::optional<ObjCorner> cornerOf(std::string_view word) const {
        bool isSound = !word.ends_with('/');
        const auto take = [&](const std::vector<glm::vec3>& list) {
            const std::string_view part = takeUpTo(word, "/");
            const std::int64_t number = numberIn<int>(part).value_or(0);
            isSound = isSound && (part.empty() || (number != 0 && std::abs(number) <= std::ssize(list)));
            return static_cast<int>(number < 0 ? std::ssize(list) + number : number - 1);
        };
        const ObjCorner corner{take(geometry.positions), take(geometry.uvs), take(geometry.normals)};
        return isSound && word.empty() && corner.position >= 0 ? std::optional(corner) : std::nullopt;
    }

    std::int64_t m_mostTriangles = 0; ///< That the faces so far could make.
};

} // namespace

Result<ObjGeometry> readObjGeometry(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        return fail("this is not an OBJ file: it is not text");
    }
    ObjLineReader reader;
    std::string line;
    for (int number = 1; !text.empty(); ++number) {
        line.append(takeUpTo(text, "\n"));
        // A backslash carries numbers on to the next line. Elsewhere it may end a path.
        if (line.ends_with('\\') && trimmed(line).find_first_of("fv") == 0 && line.find('#') == std::string::npos) {
            line.back() = ' ';
        } else if (const Result<> read = reader.readLine(std::exchange(line, {})); !read) {
            return fail("line {}: {}", number, read.error().message);
        }
    }
    if (reader.geometry.triangles.empty()) {
        return fail("the file has no faces: it is not an OBJ model, or it is cut short");
    }
    return std::move(reader.geometry);
}

} // namespace chicane
