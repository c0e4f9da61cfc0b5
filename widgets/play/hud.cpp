#include "widgets/play/hud.h"

#include "core/simulation/drivetrain.h"
#include "widgets/tools/tool.h"

#include <QPainter>

namespace chicane {
namespace {

constexpr int margin = 16;
constexpr QColor panelColour{14, 16, 22, 185};
constexpr QColor dimText{190, 197, 210};

QString clockText(double seconds) {
    const auto hundredths = static_cast<int>(seconds * 100);
    return QString::asprintf("%d:%02d.%02d", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

void panel(QPainter& painter, const QRect& box) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(panelColour);
    painter.drawRoundedRect(box, 8, 8);
}

void useFont(QPainter& painter, int pixels) {
    QFont font = painter.font();
    font.setPixelSize(pixels);
    font.setBold(pixels > 14);
    painter.setFont(font);
}

void text(QPainter& painter, const QRect& box, Qt::Alignment alignment, int pixels, const QColor& colour,
          const QString& words) {
    useFont(painter, pixels);
    painter.setPen(colour);
    painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter), words);
}

void banner(QPainter& painter, const QPoint& middle, int pixels, const QColor& colour, const QString& words) {
    useFont(painter, pixels);
    QRect box = painter.fontMetrics().boundingRect(words).adjusted(-14, -7, 14, 7);
    box.moveCenter(middle);
    panel(painter, box);
    text(painter, box, Qt::AlignHCenter, pixels, colour, words);
}

double raceSeconds(const RaceState& state, const Racer& racer) {
    return (racer.finished ? racer.lapStartTick(racer.lapsDone()) : state.tick) * stepSeconds;
}

void paintTimes(QPainter& painter, const QRect& area, const RaceState& state, const Racer& racer) {
    std::vector<std::pair<QString, QString>> rows;
    if (state.laps > 1) {
        rows.emplace_back("Lap", QString("%1 / %2").arg(std::min(racer.lapsDone() + 1, state.laps)).arg(state.laps));
    }
    rows.emplace_back("Time", clockText(raceSeconds(state, racer)));
    if (state.racerCount > 1) {
        rows.emplace_back("Place", QString("%1 / %2").arg(racer.place).arg(state.racerCount));
    }
    if (racer.lapsDone() > 0 && state.laps > 1) {
        double best = infinity;
        for (int lap = 0; lap < racer.lapsDone(); ++lap) {
            best = std::min(best, racer.lapSeconds(lap));
        }
        rows.emplace_back("Last", clockText(racer.lapSeconds(racer.lapsDone() - 1)));
        rows.emplace_back("Best", clockText(best));
    }
    constexpr int rowHeight = 28;
    const QRect box(area.left() + margin, area.top() + margin, 184, static_cast<int>(rows.size()) * rowHeight + 16);
    panel(painter, box);
    QRect row(box.left() + 14, box.top() + 8, box.width() - 28, rowHeight);
    for (const auto& [label, value] : rows) {
        text(painter, row, Qt::AlignLeft, 13, dimText, label);
        text(painter, row, Qt::AlignRight, 20, Qt::white, value);
        row.translate(0, rowHeight);
    }
}

void paintSpeed(QPainter& painter, const QRect& area, const Car& car) {
    const QRect box(area.right() - margin - 190, area.bottom() - margin - 84, 190, 84);
    const QRect inner = box.adjusted(14, 6, -14, -22);
    panel(painter, box);
    text(painter, inner, Qt::AlignLeft, 22, accentColour, car.gear < 0 ? "R" : QString::number(car.gear));
    text(painter, inner.adjusted(0, 0, -30, 0), Qt::AlignRight, 44, Qt::white,
         QString::number(glm::length(car.body.velocity), 'f', 0));
    text(painter, inner.adjusted(0, 20, 0, 0), Qt::AlignRight, 13, dimText, "u/s");
    const QRect revs(inner.left(), box.bottom() - 18, inner.width(), 6);
    painter.fillRect(revs, QColor(255, 255, 255, 45));
    painter.fillRect(revs.left(), revs.top(), static_cast<int>(revs.width() * car.rpm / redlineRpm), revs.height(),
                     accentColour);
}

QString message(const PlaySession& session) {
    const Racer& racer = session.player();
    const Route& route = *session.level().route;
    if (!session.hasStarted()) {
        return "Press ↑ or W to go";
    }
    if (racer.finished) {
        return QString("Finished in %1  ·  Enter races again").arg(clockText(raceSeconds(session.state(), racer)));
    }
    if (!route.empty() && isOffRoute(route, racer.progress, racer.car.body.position)) {
        return "Off the route  ·  R takes you back";
    }
    return racer.goingWrongWay() ? "Wrong way" : "";
}

} // namespace

Overlay nextGates(const PlaySession& session) {
    constexpr double archHeight = 18;
    const Route& route = *session.level().route;
    const Racer& racer = session.player();
    Overlay overlay;
    if (route.empty() || racer.finished ||
        (session.level().counts.waypoints == 0 && !isOffRoute(route, racer.progress, racer.car.body.position))) {
        return overlay;
    }
    for (int cursor = 0; cursor < racer.progress.cursorCount; ++cursor) {
        const RouteWaypoint& gate = route.waypoints[route.edges[racer.progress.cursors[cursor].edge].to];
        const Vec3 left = gate.position - rightOf(gate.gateNormal) * (gate.width / 2);
        const Vec3 right = gate.position * 2.0 - left;
        overlay.lines.push_back(
            {{left, left + up * archHeight, right + up * archHeight, right}, QColor(255, 176, 32, 190), 2.5});
    }
    return overlay;
}

void paintHud(QPainter& painter, const QRect& area, const PlaySession& session) {
    constexpr int helpTicks = 8 * ticksPerSecond;
    painter.setRenderHint(QPainter::Antialiasing);
    paintTimes(painter, area, session.state(), session.player());
    paintSpeed(painter, area, session.player().car);
    if (const QString words = message(session); !words.isEmpty()) {
        banner(painter, {area.center().x(), area.top() + area.height() / 3}, 24, accentColour, words);
    }
    if (session.state().tick < helpTicks) {
        banner(painter, {area.center().x(), area.bottom() - margin - 14}, 13, dimText,
               "Arrows or WASD drive   ·   Space handbrake   ·   R respawn   ·   Backspace restart   ·   Esc edit");
    }
}

} // namespace chicane
