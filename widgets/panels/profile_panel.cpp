#include "widgets/panels/profile_panel.h"

#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/objects/chain_edits.h"

#include <QMouseEvent>
#include <QPainter>

namespace chicane {
namespace {

using ProfileRow = ProfilePanel::Row;

constexpr QColor scaleColour{140, 148, 163};

double& valueIn(RoadPoint& point, ProfileRow row) {
    return row == ProfileRow::Height ? point.position.y : point.bankDegrees;
}

/// A point's height is that of the road's lower edge.
double valueIn(const ArcStation& station, ProfileRow row) {
    return row == ProfileRow::Height ? station.position.y - roadSkin - station.lift() : station.bankDegrees;
}

QString valueText(double value, ProfileRow row, Units units) {
    return row == ProfileRow::Height ? inUnits(units, lengthText(value)) : QString("%1°").arg(value, 0, 'f', 0);
}

} // namespace

ProfilePanel::ProfilePanel(Document& document, ToolBox& tools) : m_document(document), m_tools(tools) {
    setObjectName("profile");
    setToolTip("Drag a point up or down. Double-click the line to add one, or a point to find it on the map");
    connect(&document, &Document::shownChanged, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::selectionChanged, this, qOverload<>(&QWidget::update));
    // A drag builds on the track as it was at the press.
    connect(&document, &Document::trackChanged, this, [this] { m_drag.reset(); });
}

const BakedArc* ProfilePanel::subject(const Baked& baked) const {
    const auto rankOf = [&](const BakedArc* arc) {
        const bool isRoad = arc != nullptr && arc->road() != nullptr;
        return isRoad ? std::pair(m_document.selection().has(refOf(*arc->road())), arc->stations.back().distance)
                      : std::pair(false, 0.0);
    };
    const BakedArc* best = nullptr;
    for (const auto& arc : baked.arcs) {
        best = rankOf(arc.get()) > rankOf(best) ? arc.get() : best;
    }
    return best;
}

QRectF ProfilePanel::plotOf(Row row) const {
    constexpr double heightShare = 0.62;
    const QRectF all = QRectF(rect()).adjusted(58, 9, -12, -19);
    const double split = all.top() + heightShare * all.height();
    return row == Row::Height ? QRectF(all.topLeft(), QPointF(all.right(), split - 6))
                              : QRectF(QPointF(all.left(), split + 6), all.bottomRight());
}

Range ProfilePanel::rangeOf(Row row) const {
    const BakedArc* arc = subject(m_document.baked());
    const bool isOnTerrain = m_document.track().terrain && arc != nullptr;
    Range range = row == Row::Bank ? Range{-20, 20} : isOnTerrain ? Range{infinity, -infinity} : Range{0, 30};
    for (RoadPoint point : arc == nullptr ? std::vector<RoadPoint>{} : arc->road()->points) {
        range = {std::min(range.least, valueIn(point, row)), std::max(range.most, valueIn(point, row))};
    }
    if (isOnTerrain && row == Row::Height) {
        const double room = 30 + (range.most - range.least) / 6;
        return {30 * std::floor((range.least - room) / 30), 30 * std::ceil((range.most + room) / 30)};
    }
    // With room to drag the highest point higher, in whole tens of metres.
    return row == Row::Height ? Range{range.least, 30 * std::ceil(1.3 * range.most / 30)} : range;
}

QPointF ProfilePanel::pixelOf(const BakedArc& arc, double distance, double value, Row row, const Range& range) const {
    const QRectF plot = plotOf(row);
    return {plot.left() + plot.width() * distance / arc.stations.back().distance,
            plot.bottom() - plot.height() * (value - range.least) / (range.most - range.least)};
}

std::vector<QPointF> ProfilePanel::handlesOf(const BakedArc& arc, Row row) const {
    const Range range = rangeOf(row);
    std::vector<QPointF> handles;
    double distance = 0;
    for (RoadPoint point : arc.road()->points) {
        handles.push_back(pixelOf(arc, distance, valueIn(point, row), row, range));
        distance += handles.size() <= arc.pieces.size() ? arc.pieces[handles.size() - 1]->stations.back().distance : 0;
    }
    return handles;
}

QPointF ProfilePanel::handleOf(std::size_t point, Row row) const {
    return handlesOf(*subject(m_document.baked()), row).at(point);
}

std::optional<ProfilePanel::Handle> ProfilePanel::handleAt(const QPointF& pixel) const {
    const BakedArc* arc = subject(m_document.baked());
    std::optional<Handle> nearest;
    double least = 9;
    for (const Row row : {Row::Height, Row::Bank}) {
        const std::vector<QPointF> handles = arc == nullptr ? std::vector<QPointF>{} : handlesOf(*arc, row);
        for (std::size_t point = 0; point < handles.size(); ++point) {
            if (const double distance = QLineF(handles[point], pixel).length(); distance < least) {
                least = distance;
                nearest = {point, row};
            }
        }
    }
    return nearest;
}

void ProfilePanel::paintRow(QPainter& painter, const BakedArc& arc, Row row) const {
    const QRectF plot = plotOf(row);
    const Range range = rangeOf(row);
    const QColor colour = row == Row::Height ? QColor(120, 205, 130) : QColor(110, 180, 255);
    painter.fillRect(plot, QColor(255, 255, 255, 10));
    painter.setPen(scaleColour);
    for (const auto& [value, y] : {std::pair(range.most, plot.top() + 2), {range.least, plot.bottom() - 2}}) {
        painter.drawText(QRectF(0, y - 8, plot.left() - 8, 16), Qt::AlignRight | Qt::AlignVCenter,
                         valueText(value, row, m_document.units()));
    }
    painter.drawText(plot.adjusted(6, 0, 0, 0), row == Row::Height ? "Height" : "Bank to the right");

    QPolygonF line;
    for (const ArcStation& station : arc.stations) {
        const QPointF pixel = pixelOf(arc, station.distance, valueIn(station, row), row, range);
        if (line.isEmpty() || pixel.x() >= line.back().x() + 2 || &station == &arc.stations.back()) {
            line.push_back(pixel);
        }
    }
    if (const std::optional<Terrain>& terrain = m_document.shown().track.terrain; terrain && row == Row::Height) {
        QPolygonF ground;
        for (const std::size_t gate : arc.gates) {
            const ArcStation& station = arc.stations[gate];
            ground.push_back(pixelOf(arc, station.distance,
                                     std::clamp(terrain->heightAt(station.position), range.least, range.most), row,
                                     range));
        }
        painter.setPen(QPen(QColor(200, 160, 105), 1));
        painter.drawPolyline(ground);
        painter.drawText(plot.adjusted(0, 0, -6, 0), Qt::AlignRight, "The ground");
    }
    const double zero = pixelOf(arc, 0, std::clamp(0.0, range.least, range.most), row, range).y();
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(colour.red(), colour.green(), colour.blue(), 55));
    painter.drawPolygon(line + QPolygonF{{plot.right(), zero}, {plot.left(), zero}});
    painter.setPen(QPen(colour, 1.5));
    painter.drawPolyline(line);

    const Selection& selection = m_document.selection();
    const std::set<std::size_t> selected =
        selection.has(refOf(*arc.road())) ? selection.points() : std::set<std::size_t>{};
    const std::vector<QPointF> handles = handlesOf(arc, row);
    for (std::size_t point = 0; point < handles.size(); ++point) {
        const double half = selected.contains(point) ? 4 : 2.5;
        painter.fillRect(QRectF(handles[point] - QPointF(half, half), QSizeF(2 * half, 2 * half)),
                         selected.contains(point) ? accentColour : handleColour);
    }
    if (const std::size_t point = selection.point.value_or(0); selected.contains(point) && point < handles.size()) {
        RoadPoint own = arc.road()->points[point];
        const bool hasGradient = row == Row::Height && (point > 0 || arc.road()->closed);
        const QString text =
            valueText(valueIn(own, row), row, m_document.units()) +
            (hasGradient ? QString(", %1% up to it").arg(100 * measuresUpTo(*arc.road(), point).gradient, 0, 'f', 1)
                         : "");
        const double textWidth = painter.fontMetrics().horizontalAdvance(text);
        painter.setPen(accentColour);
        painter.drawText(
            QPointF(std::min(handles[point].x() + 8, plot.right() - textWidth), std::max(handles[point].y() - 6, 12.0)),
            text);
    }
}

void ProfilePanel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(scaleColour);
    const BakedArc* arc = subject(m_document.shown());
    if (arc == nullptr) {
        painter.drawText(rect(), Qt::AlignCenter, "Draw an arc road, and its heights and banks show here.");
        return;
    }
    const QRectF foot(plotOf(Row::Bank).bottomLeft() + QPointF(0, 3), QSizeF(plotOf(Row::Bank).width(), 16));
    painter.drawText(foot, Qt::AlignLeft, "0");
    painter.drawText(foot, Qt::AlignHCenter, m_document.inUnits(lengthText(arc->stations.back().distance / 2)));
    painter.drawText(foot, Qt::AlignRight, m_document.inUnits(lengthText(arc->stations.back().distance)));
    paintRow(painter, *arc, Row::Height);
    paintRow(painter, *arc, Row::Bank);
}

void ProfilePanel::mousePressEvent(QMouseEvent* event) {
    const std::optional<Handle> handle = event->button() == Qt::LeftButton ? handleAt(event->position()) : std::nullopt;
    if (!handle || !m_document.allowsChanging(Category::ArcRoad)) {
        return;
    }
    const ArcRoad road = *subject(m_document.baked())->road();
    if (!m_document.selection().has(refOf(road)) || !m_document.selection().points().contains(handle->point)) {
        m_tools.reveal(Selection::ofPoint(refOf(road), handle->point));
    }
    m_drag = {*handle, road, m_document.selection().points(), event->position().y(), m_document.track()};
}

void ProfilePanel::mouseMoveEvent(QMouseEvent* event) {
    if (!m_drag) {
        return;
    }
    const Row row = m_drag->handle.row;
    const Range range = rangeOf(row);
    const double change =
        std::round((m_drag->pressedY - event->position().y()) / plotOf(row).height() * (range.most - range.least));
    ArcRoad road = m_drag->road;
    for (const std::size_t point : m_drag->points) {
        double& value = valueIn(road.points[point], row);
        value = row == Row::Height
                    ? std::max(m_document.track().terrain ? -infinity : std::min(value, 0.0), value + change)
                    : value + change;
    }
    if (const Result<Track> edit = putObject(m_document.track(), road); edit && m_document.allows(*edit)) {
        m_drag->edit = edit;
        m_document.preview(*edit, std::nullopt);
    }
}

void ProfilePanel::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt)) {
        m_document.apply(drag->handle.row == Row::Height ? "Change Height" : "Change Bank", drag->edit);
        m_document.endPreview();
    }
}

void ProfilePanel::mouseDoubleClickEvent(QMouseEvent* event) {
    const BakedArc* arc = subject(m_document.baked());
    if (arc == nullptr) {
        return;
    }
    if (const std::optional<Handle> handle = handleAt(event->position())) {
        Q_EMIT placeChosen(arc->road()->points[handle->point].position);
        return;
    }
    double distance = (event->position().x() - plotOf(Row::Height).left()) / plotOf(Row::Height).width() *
                      arc->stations.back().distance;
    for (std::size_t piece = 0; piece < arc->pieces.size() && distance > 0; ++piece) {
        const double length = arc->pieces[piece]->stations.back().distance;
        if (distance < length) {
            const double place = static_cast<double>(piece) + std::clamp(distance / length, 0.05, 0.95);
            m_document.apply(
                "Insert Arc Road Point",
                putWithPointSelected(m_document.track(), withPointInserted(*arc->road(), place), piece + 1));
            return;
        }
        distance -= length;
    }
}

} // namespace chicane
