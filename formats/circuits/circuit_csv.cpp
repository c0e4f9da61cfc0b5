#include "formats/circuits/circuit_readers.h"

#include <QRegularExpression>
#include <QTextStream>

#include <utility>

namespace chicane {
namespace {

enum class Column : std::uint8_t { East, North, Height, Right, Left, Width, Longitude, Latitude, Count };

using Columns = std::array<std::optional<qsizetype>, static_cast<std::size_t>(Column::Count)>;

QStringList cellsOf(const QString& line, QChar separator) {
    QStringList cells{{}};
    bool isQuoted = false;
    for (const QChar letter : separator == ' ' ? line.simplified() : line) {
        if (letter == '"') {
            isQuoted = !isQuoted;
        } else if (letter == separator && !isQuoted) {
            cells.emplace_back();
        } else {
            cells.back() += letter;
        }
    }
    for (QString& cell : cells) {
        cell = cell.trimmed();
    }
    while (!cells.isEmpty() && cells.back().isEmpty()) {
        cells.pop_back();
    }
    return cells;
}

/// Where both a point and a comma occur, the last is the decimal mark and the other groups thousands.
std::optional<double> numberIn(QString cell) {
    static const QRegularExpression padding(R"([\s\x{A0}\x{202F}'])");
    cell.remove(padding).replace(QChar(0x2212), '-');
    const bool hasDecimalComma = cell.lastIndexOf(',') > cell.lastIndexOf('.');
    bool isNumber = false;
    const double value = cell.remove(hasDecimalComma ? '.' : ',').replace(',', '.').toDouble(&isNumber);
    return isNumber && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

qsizetype numbersIn(const QStringList& cells) {
    return std::ranges::count_if(cells, [](const QString& cell) { return numberIn(cell).has_value(); });
}

/// The first that parts the middle row into numbers. A comma comes late, since it may be a decimal mark.
QChar separatorOf(QStringList lines) {
    lines.removeIf(
        [](const QString& line) { return std::ranges::none_of(line, [](QChar letter) { return letter.isDigit(); }); });
    for (const QChar separator : QString(";\t|, ")) {
        if (numbersIn(cellsOf(lines.value(lines.size() / 2), separator)) >= 2) {
            return separator;
        }
    }
    return ',';
}

Columns columnsNamedIn(const QStringList& cells) {
    static const QRegularExpression ornament(R"(^#\s*|[\s_]*[(\[]?\b(m|deg|°)[)\]]?$|_(m|deg)$)");
    static const std::array<QRegularExpression, Columns{}.size()> names{
        QRegularExpression("^(x|east|easting)$"),
        QRegularExpression("^(y|north|northing)$"),
        QRegularExpression("^(z|ele|elev|elevation|alt|altitude|height)$"),
        QRegularExpression("right"),
        QRegularExpression("left"),
        QRegularExpression("^(w|width)$"),
        QRegularExpression("^(lon|lng|long|longitude)$"),
        QRegularExpression("^(lat|latitude)$")};
    Columns columns;
    for (qsizetype index = 0; index < cells.size(); ++index) {
        const QString name = cells[index].toLower().remove(ornament);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            columns[column] = !columns[column] && name.contains(names[column]) ? index : columns[column];
        }
    }
    return columns;
}

class CsvCircuit {
public:
    CircuitSurvey survey;

    Result<> read(const QStringList& cells) {
        if (cells.isEmpty()) {
            return {};
        }
        const Columns named = numbersIn(cells) == 0 ? columnsNamedIn(cells) : Columns{};
        if (namesPlace(named)) {
            m_columns = named;
            if (named[indexOf(Column::Right)].has_value() != named[indexOf(Column::Left)].has_value()) {
                return fail("it has a column for the width on only one side. Give both, or one named width");
            }
            return {};
        }
        // A title may come before the table, and a comment anywhere. A spreadsheet's #VALUE! is no comment.
        static const QRegularExpression comment("^#(?![A-Z/0]+[!?]$|N/A$)");
        if (cells.front().contains(comment) ||
            (survey.points.empty() && numbersIn(cells) < 2 && (!namesPlace(m_columns) || numbersIn(cells) == 0))) {
            m_hasOtherHeader = survey.points.empty() && cells.size() >= 2 && !namesPlace(m_columns);
            return {};
        }
        if (!namesPlace(m_columns)) {
            if ((cells.size() != 2 && cells.size() != 4) || m_hasOtherHeader) {
                return fail("its {} columns need a header that names them: x_m and y_m (or longitude and latitude), "
                            "and perhaps z_m, "
                            "and width or w_tr_right_m and w_tr_left_m",
                            cells.size());
            }
            m_columns = columnsNamedIn(QStringList{"x", "y", "right", "left"}.first(cells.size()));
        }
        return addPoint(cells);
    }

    bool isInDegrees() const { return !m_columns[indexOf(Column::East)] || !m_columns[indexOf(Column::North)]; }

private:
    static constexpr std::size_t indexOf(Column column) { return static_cast<std::size_t>(column); }

    static bool namesPlace(const Columns& columns) {
        return (columns[indexOf(Column::East)] && columns[indexOf(Column::North)]) ||
               (columns[indexOf(Column::Longitude)] && columns[indexOf(Column::Latitude)]);
    }

    Result<> addPoint(const QStringList& cells) {
        std::array<double, Columns{}.size()> values{};
        for (std::size_t column = 0; column < values.size(); ++column) {
            const std::optional<double> value = m_columns[column] ? numberIn(cells.value(*m_columns[column])) : 0;
            if (!value) {
                const QString cell = cells.value(*m_columns[column]);
                return fail("column {} {}", *m_columns[column] + 1,
                            cell.isEmpty()
                                ? "is empty"
                                : fmt::format("has \"{}\", which is not a number", cell.left(40).toStdString()));
            }
            values[column] = *value;
        }
        const auto valueOf = [&](Column column) { return values[indexOf(column)]; };
        const bool hasSides = m_columns[indexOf(Column::Right)] && m_columns[indexOf(Column::Left)];
        const double right = hasSides ? valueOf(Column::Right) : valueOf(Column::Width) / 2;
        const double left = hasSides ? valueOf(Column::Left) : right;
        survey.points.push_back({valueOf(isInDegrees() ? Column::Longitude : Column::East),
                                 valueOf(isInDegrees() ? Column::Latitude : Column::North), valueOf(Column::Height),
                                 right, left});
        return requireAll({{"the road's width in metres", right + left, {0, arcRoadWidthRange.most / unitsPerMetre}}});
    }

    Columns m_columns;
    bool m_hasOtherHeader = false;
};

} // namespace

Result<CircuitSurveys> readCircuitCsv(const QByteArray& bytes) {
    const QString text = QTextStream(bytes).readAll().replace("\r\n", "\n").replace('\r', '\n');
    if (std::cmp_greater(text.count('\n'), maxSurveyPoints)) {
        return fail("it has too many rows: a line has at most {} points", maxSurveyPoints);
    }
    const QStringList lines = text.split('\n');
    const QChar separator = separatorOf(lines);
    CsvCircuit circuit;
    for (qsizetype line = 0; line < lines.size(); ++line) {
        if (const Result<> read = circuit.read(cellsOf(lines[line], separator)); !read) {
            return failure(within(fmt::format("line {}", line + 1), read));
        }
    }
    return (circuit.isInDegrees() ? projectFromDegrees(circuit.survey) : Result<>{}).map([&] {
        return CircuitSurveys{circuit.survey};
    });
}

} // namespace chicane
