#include "widgets/lab/lap_chart.h"

#include "widgets/lab/lab_marks.h"

#include <QMouseEvent>
#include <QPainter>

namespace chicane {

namespace {

using Sample = lab::Lap::Sample;

constexpr QColor heightInk{140, 162, 205};

} // namespace

LapChart::LapChart(const LiveLab& lab, const Document& document) : m_lab(lab), m_document(document) {
    setObjectName("lapChart");
    setMouseTracking(true);
    connect(&lab, &LiveLab::changed, this, qOverload<>(&QWidget::update));
}

const Sample* LapChart::sampleAtCursor() const {
    const std::vector<Sample>& samples = m_lab.quickRun().lap.samples;
    if (!m_cursorDistance || samples.empty()) {
        return nullptr;
    }
    return &*std::ranges::lower_bound(samples.begin(), samples.end() - 1, *m_cursorDistance, {}, &Sample::distance);
}

void LapChart::pointAt(const std::optional<Vec3>& place) {
    const std::vector<Sample>& samples = m_lab.quickRun().lap.samples;
    if (underMouse() || !isVisible()) {
        return;
    }
    m_cursorDistance.reset();
    if (place && !samples.empty()) {
        const auto miss = [&](const Sample& sample) { return glm::distance(sample.position, *place); };
        const Sample& nearest = *std::ranges::min_element(samples, {}, miss);
        m_cursorDistance = miss(nearest) < cellSize / 2 ? std::optional(nearest.distance) : std::nullopt;
    }
    update();
}

void LapChart::paintScales(QPainter& painter, double fastest, double highest) const {
    const QRectF area = plot();
    const QRectF margins = QRectF(rect()).adjusted(6, 3, -6, 0);
    const QColor speedInk = paceColour(1, 1);
    const Measure speeds = measureOf(m_document.units(), "u/s");
    const Measure heights = measureOf(m_document.units(), "u");
    painter.setPen(speedInk);
    painter.drawText(margins, Qt::AlignLeft, "Speed, " + speeds.symbol);
    painter.setPen(heightInk);
    painter.drawText(margins, Qt::AlignRight, "Height, " + heights.symbol);
    const int parts = area.height() > 50 ? 2 : 1;
    for (int part = 0; part <= parts; ++part) {
        const double share = static_cast<double>(part) / parts;
        const double y = area.bottom() - area.height() * share;
        const QRectF row{margins.left(), y - 8, margins.width(), 16};
        painter.setPen(QColor(255, 255, 255, 28));
        painter.drawLine(QPointF{area.left(), y}, QPointF{area.right(), y});
        painter.setPen(speedInk);
        painter.drawText(row, Qt::AlignLeft | Qt::AlignVCenter,
                         QString::number(std::round(fastest * share * speeds.perUnit)));
        painter.setPen(heightInk);
        painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(std::round(highest * share * heights.perUnit)));
    }
}

void LapChart::paintEvent(QPaintEvent* /*event*/) {
    const std::vector<Sample>& samples = m_lab.quickRun().lap.samples;
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setPen(palette().placeholderText().color());
    if (samples.empty()) {
        painter.drawText(rect(), Qt::AlignCenter, m_lab.isOn() ? "There is no lap to drive yet." : "The lab is off.");
        return;
    }
    const double topSpeed = m_document.shown().level.car.topSpeed;
    double fastest = topSpeed;
    double highest = 2 * levelHeight;
    for (const Sample& sample : samples) {
        fastest = std::max(fastest, glm::length(sample.velocity));
        highest = std::max(highest, sample.position.y - rideHeight);
    }
    const Sample* chosen = sampleAtCursor();
    QString heading = m_lab.isQuickRunStale() ? "stale" : "The red dots on the map are where the driver brakes";
    if (chosen != nullptr) {
        const double seconds = static_cast<double>(chosen - samples.data()) * lab::Lap::ticksPerSample * stepSeconds;
        heading = QString::asprintf("%.1f s   %.0f u/s   %.0f u up", seconds, glm::length(chosen->velocity),
                                    std::max(0.0, chosen->position.y - rideHeight));
    }
    painter.drawText(rect().adjusted(0, 3, 0, 0), Qt::AlignTop | Qt::AlignHCenter, m_document.inUnits(heading));
    paintScales(painter, fastest, highest);

    const QRectF area = plot();
    const auto pointOf = [&](const Sample& sample, double share) {
        return QPointF{area.left() + area.width() * sample.distance / std::max(1.0, samples.back().distance),
                       area.bottom() - area.height() * share};
    };
    const std::size_t stride = 1 + samples.size() / static_cast<std::size_t>(std::max(1.0, area.width() / 2));
    QPolygonF ground{area.bottomLeft()};
    for (std::size_t index = 0; index < samples.size(); index += stride) {
        ground << pointOf(samples[index], std::max(0.0, samples[index].position.y - rideHeight) / highest);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(heightInk);
    painter.setBrush(QColor(70, 84, 112, 150));
    painter.drawPolygon(ground << area.bottomRight());
    painter.setOpacity(m_lab.isQuickRunStale() ? 0.4 : 1);
    for (std::size_t index = stride; index < samples.size(); index += stride) {
        const Sample& before = samples[index - stride];
        const double speed = glm::length(samples[index].velocity);
        painter.setPen(QPen(paceColour(speed, topSpeed), 2));
        painter.drawLine(pointOf(before, glm::length(before.velocity) / fastest),
                         pointOf(samples[index], speed / fastest));
    }
    if (chosen != nullptr) {
        painter.setPen(Qt::white);
        painter.drawLine(pointOf(*chosen, 0), pointOf(*chosen, 1));
    }
}

void LapChart::mouseMoveEvent(QMouseEvent* event) {
    const std::vector<Sample>& samples = m_lab.quickRun().lap.samples;
    if (samples.empty()) {
        return;
    }
    m_cursorDistance = (event->position().x() - plot().left()) / plot().width() * samples.back().distance;
    update();
    Q_EMIT cursorMoved();
    if (event->buttons().testFlag(Qt::LeftButton)) {
        Q_EMIT placeChosen(Vec3(sampleAtCursor()->position));
    }
}

void LapChart::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void LapChart::leaveEvent(QEvent* /*event*/) {
    m_cursorDistance.reset();
    update();
    Q_EMIT cursorMoved();
}

} // namespace chicane
