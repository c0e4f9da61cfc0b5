#include "formats/models/obj_survey.h"

#include "core/model/model.h"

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

class Surveyor {
public:
    ObjSurvey survey;
    std::int64_t triangles = 0;

    Result<> readLine(std::string_view line) {
        const std::string_view keyword = takeWord(line);
        if (keyword == "f") {
            return readFace(line);
        }
        for (std::size_t list = 0; list < keywords.size(); ++list) {
            if (keyword == keywords[list]) {
                ++m_counts[list];
                return requireNumbers(line, keyword == "vt" ? 1 : 3, keyword == "vn");
            }
        }
        if (keyword == "F" || keyword == "V" || keyword == "VT" || keyword == "VN") {
            return fail(R"("{}" must be in lower case)", keyword);
        }
        if (keyword == "mtllib") {
            survey.libraries.emplace_back(trimmed(line));
        } else if (keyword == "usemtl") {
            survey.materials.emplace(trimmed(line));
        }
        return {};
    }

private:
    static constexpr std::array<std::string_view, 3> keywords{"v", "vt", "vn"};

    /// Exporters write "nan" for the normal of a face with no area.
    static Result<> requireNumbers(std::string_view line, int least, bool mayBeNan) {
        constexpr double largest = 1e9;
        int count = 0;
        for (std::string_view word = takeWord(line); !word.empty(); word = takeWord(line), ++count) {
            const std::optional<double> number = numberIn<double>(word);
            if (!number) {
                return fail(R"("{:.20}" is not a number such as -1.5)", word);
            }
            if (!(std::abs(*number) <= largest) && !mayBeNan) {
                return fail("{:.20} is not from -{:g} to {:g}", word, largest, largest);
            }
        }
        return count < least ? fail("it needs {} numbers, but has {}; is the file cut short?", least, count)
                             : Result<>{};
    }

    Result<> readFace(std::string_view line) {
        // A face is cut into triangles in time that grows with the square of its corners.
        constexpr int mostCorners = 10'000;
        int corners = 0;
        for (std::string_view word = takeWord(line); !word.empty(); word = takeWord(line), ++corners) {
            if (!isCorner(word)) {
                return fail(R"(the corner "{:.30}" names nothing that comes before it)", word);
            }
        }
        if (corners < 3) {
            return fail("a face needs three corners, but has {}; is the file cut short?", corners);
        }
        if (corners > mostCorners) {
            return fail("a face has more than the limit of {} corners", mostCorners);
        }
        survey.corners.push_back(corners);
        triangles += corners - 2;
        return triangles > maxModelTriangles ? fail("the model has more than the limit of 2 million triangles")
                                             : Result<>{};
    }

    /// "v", "v/vt", "v//vn" or "v/vt/vn".
    bool isCorner(std::string_view word) const {
        if (word.ends_with('/')) {
            return false;
        }
        for (std::size_t list = 0; list < m_counts.size(); ++list) {
            const std::string_view part = takeUpTo(word, "/");
            const std::int64_t index = numberIn<int>(part).value_or(0);
            if ((list == 0 || !part.empty()) && (index == 0 || std::abs(index) > m_counts[list])) {
                return false;
            }
        }
        return word.empty();
    }

    std::array<std::int64_t, 3> m_counts{};
};

} // namespace

Result<ObjSurvey> surveyObj(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        return fail("this is not an OBJ file: it is not text");
    }
    Surveyor surveyor;
    for (int number = 1; !text.empty(); ++number) {
        if (const Result<> read = surveyor.readLine(takeUpTo(text, "\n")); !read) {
            return fail("line {}: {}", number, read.error().message);
        }
    }
    if (surveyor.triangles == 0) {
        return fail("the file has no faces: it is not an OBJ model, or it is cut short");
    }
    return std::move(surveyor.survey);
}

} // namespace chicane
