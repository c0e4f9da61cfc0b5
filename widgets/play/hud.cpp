#include "widgets/play/hud.h"

#include "core/simulation/vehicle/drivetrain.h"
#include "drawing/object_icons.h"
#include "widgets/play/cockpit.h"
#include "widgets/play/hud_parts.h"

namespace chicane {
namespace {

using namespace hud;

void paintRows(QPainter& painter, const QRect& area, const std::vector<std::pair<QString, QString>>& rows) {
    constexpr int rowHeight = 27;
    const QRect box(area.left() + margin, area.top() + margin, 180, static_cast<int>(rows.size()) * rowHeight + 14);
    panel(painter, box);
    QRect row(box.left() + 14, box.top() + 7, box.width() - 28, rowHeight);
    for (const auto& [label, value] : rows) {
        text(painter, row, Qt::AlignLeft, 13, dimText, label);
        text(painter, row, Qt::AlignRight, 20, Qt::white, value);
        row.translate(0, rowHeight);
    }
}

void paintTimes(QPainter& painter, const QRect& area, const Game& game, const Racer& racer) {
    const RaceState& state = game.session().state();
    std::vector<std::pair<QString, QString>> rows;
    if (game.match().rounds > 1) {
        rows.emplace_back("Round", QString("%1 / %2").arg(game.match().roundsDone + 1).arg(game.match().rounds));
    } else if (state.laps > 1) {
        rows.emplace_back("Lap", QString("%1 / %2").arg(std::min(racer.lapsDone() + 1, state.laps)).arg(state.laps));
    }
    const bool hasTime = racer.finished && racer.lapsDone() > 0;
    rows.emplace_back("Time", clockText((hasTime ? racer.lapStartTick(racer.lapsDone()) : state.tick) * stepSeconds));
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
    paintRows(painter, area, rows);
}

int paintScores(QPainter& painter, const QRect& area, const Game& game) {
    constexpr int rowHeight = 25;
    const RaceState& state = game.session().state();
    const QRect box(area.right() - margin - 120, area.top() + margin, 120, state.racerCount * rowHeight + 14);
    panel(painter, box);
    for (int racer = 0; racer < state.racerCount; ++racer) {
        const QRect row(box.left() + 12, box.top() + 7 + racer * rowHeight, box.width() - 24, rowHeight);
        dot(painter, QPointF(row.left() + 7, row.center().y() + 1), 7, racerColours[racer]);
        if (state.prize.carrier == racer) {
            dot(painter, QPointF(row.left() + 25, row.center().y() + 1), 5, Qt::white);
        }
        text(painter, row, Qt::AlignRight, 18, state.prize.carrier == racer ? amber : QColor(Qt::white),
             QString::number(game.match().scores[racer] + state.slots[racer].score));
    }
    return box.bottom() + 8;
}

/// It goes down the right side from `top`, and returns where it ends.
int paintPickups(QPainter& painter, const QRect& area, int top, const PlaySession& session, int racer) {
    constexpr int rowHeight = 27;
    constexpr int mostRows = 4;
    const auto& counts = session.pickupsOf(racer);
    if (counts.empty()) {
        return top;
    }
    const QRect box(area.right() - margin - 180, top, 180, std::min<int>(counts.size(), mostRows) * rowHeight + 14);
    panel(painter, box);
    QRect row(box.left() + 14, box.top() + 7, box.width() - 28, rowHeight);
    for (auto entry = counts.begin(); entry != counts.end() && row.bottom() < box.bottom();
         ++entry, row.translate(0, rowHeight)) {
        const ObjectType& type = (*session.level().objectTypes)[entry->first];
        dot(painter, QPointF(row.left() + 6, row.center().y() + 1), 6, qColourOf(type.colour));
        useFont(painter, 13);
        text(painter, row.adjusted(20, 0, 0, 0), Qt::AlignLeft, 13, dimText,
             painter.fontMetrics().elidedText(QString::fromStdString(type.name), Qt::ElideRight, 90));
        text(painter, row, Qt::AlignRight, 20, Qt::white, QString::number(entry->second));
    }
    return box.bottom() + 8;
}

void paintEvents(QPainter& painter, const QRect& area, int top, const PlaySession& session, int racer, Units units) {
    constexpr int rowHeight = 19;
    constexpr int mostRows = 9;
    const QRect box(area.right() - margin - 250, top, 250, (mostRows + 1) * rowHeight + 12);
    panel(painter, box);
    QRect row(box.left() + 12, box.top() + 6, box.width() - 24, rowHeight);
    text(painter, row, Qt::AlignLeft, 13, amber, "Events");
    text(painter, row, Qt::AlignRight, 13, dimText, "V hides them");
    const auto& log = session.eventLog();
    for (auto event = log.rbegin(); event != log.rend() && row.bottom() + rowHeight < box.bottom(); ++event) {
        if (event->racer == racer) {
            row.translate(0, rowHeight);
            const QColor colour = session.state().tick - event->tick < ticksPerSecond ? QColor(Qt::white) : dimText;
            text(painter, row, Qt::AlignLeft, 13, dimText, clockText(event->tick * stepSeconds));
            text(painter, row.adjusted(58, 0, 0, 0), Qt::AlignLeft, 13, colour,
                 painter.fontMetrics().elidedText(inUnits(units, QString::fromStdString(event->text)), Qt::ElideRight,
                                                  row.width() - 58));
        }
    }
}

void paintSpeed(QPainter& painter, const QRect& area, const Car& car, const Measure& measure) {
    const QRect box(area.right() - margin - 180, area.bottom() - margin - 80, 180, 80);
    const QRect inner = box.adjusted(14, 6, -14, -22);
    panel(painter, box);
    text(painter, inner, Qt::AlignLeft, 22, amber, car.gear < 0 ? "R" : QString::number(car.gear));
    text(painter, inner.adjusted(0, 0, -40, 0), Qt::AlignRight, 42, Qt::white,
         QString::number(glm::length(car.body.velocity) * measure.perUnit, 'f', 0));
    text(painter, inner.adjusted(0, 20, 0, 0), Qt::AlignRight, 13, dimText, measure.symbol);
    const QRect revs(inner.left(), box.bottom() - 17, inner.width(), 6);
    painter.fillRect(revs, QColor(255, 255, 255, 45));
    painter.fillRect(revs.left(), revs.top(), static_cast<int>(revs.width() * car.rpm / redlineRpm), revs.height(),
                     amber);
}

void paintStartLights(QPainter& painter, const QPoint& middle, const PlaySession& session) {
    constexpr int spacing = 58;
    QRect box(0, 0, PlaySession::startLights * spacing + 14, spacing + 14);
    box.moveCenter(middle);
    panel(painter, box, 225);
    for (int light = 0; light < PlaySession::startLights; ++light) {
        const QColor waiting = light < session.lightsLit() ? QColor{255, 60, 48} : QColor{58, 62, 72};
        dot(painter, middle + QPoint{(light - 1) * spacing, 0}, 23, session.hasStarted() ? good : waiting);
    }
}

QString messageFor(const PlaySession& session, int racer) {
    const Racer& who = session.state().slots[racer];
    const Prize& prize = session.state().prize;
    const Route& route = routeOf(session.level(), who);
    if (!session.hasStarted()) {
        const bool hasObjects = !session.level().objectIndex->empty();
        return session.hasCountdown() ? "" : hasObjects ? "Press ↑ or W to go. V lists events" : "Press ↑ or W to go";
    }
    if (who.finished) {
        return "Finished";
    }
    if (prize.carrier != noIndex && prize.heldTicks < 2 * ticksPerSecond) {
        return prize.carrier == racer ? "You have the roll: bring it to the start" : "Ram the car that has the roll";
    }
    const bool isBeforeStart = who.progress.current().passed == 0 && who.progress.along < 0;
    if (!route.empty() && !isBeforeStart && isOffRoute(route, who.progress, who.car.body.position)) {
        return "Off the route: respawn to get back";
    }
    const bool isChasing = prize.carrier != noIndex && prize.carrier != racer;
    return who.goingWrongWay() && !isChasing ? "Wrong way" : "";
}

/// Where to go next, wherever the road cannot be relied on to show it: on hand-placed waypoints, and off the route.
Overlay nextGates(const PlaySession& session, const Racer& racer) {
    constexpr double archHeight = 18;
    const Route& route = routeOf(session.level(), racer);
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

} // namespace

void RaceMap::paint(QPainter& painter, const QRect& box, const PlaySession& session) {
    constexpr int picturePixels = 280;
    const Level& level = session.level();
    const Route& route = *level.route;
    if (route.empty()) {
        return;
    }
    const auto pointOf = [](const Vec3& place) { return QPointF{place.x, place.z}; };
    if (std::exchange(m_route, level.route) != level.route) {
        Box bounds;
        for (const RouteWaypoint& gate : route.waypoints) {
            bounds.include(gate.position);
        }
        const double scale = 0.82 / std::max({bounds.size().x, bounds.size().z, 1.0});
        m_toShare =
            QTransform::fromTranslate(0.5, 0.5).scale(scale, scale).translate(-bounds.centre().x, -bounds.centre().z);
        m_picture = QImage(picturePixels, picturePixels, QImage::Format_ARGB32_Premultiplied);
        m_picture.fill(Qt::transparent);
        QPainter drawing(&m_picture);
        drawing.setRenderHint(QPainter::Antialiasing);
        const auto pixelOf = [&](std::int32_t gate) {
            return m_toShare.map(pointOf(route.waypoints[gate].position)) * picturePixels;
        };
        for (const RouteEdge& edge : route.edges) {
            const bool teleports = edge.kind == EdgeKind::Teleport;
            drawing.setPen(QPen(dimText, teleports ? 2 : 7, teleports ? Qt::DotLine : Qt::SolidLine, Qt::RoundCap));
            drawing.drawLine(pixelOf(edge.from), pixelOf(edge.to));
        }
        dot(drawing, pixelOf(0), 8, good);
    }

    panel(painter, box);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(box, m_picture);
    const auto placeOf = [&](const Vec3& position) {
        const QPointF share = m_toShare.map(pointOf(position));
        return box.topLeft() +
               QPointF{std::clamp(share.x(), 0.03, 0.97), std::clamp(share.y(), 0.03, 0.97)} * box.width();
    };
    if (level.playsFetch()) {
        dot(painter, placeOf(prizePosition(level, session.state())), 7.5, Qt::white);
    }
    for (int racer = session.state().racerCount - 1; racer >= 0; --racer) {
        dot(painter, placeOf(session.shownBody(racer).position), 4.5, racerColours[racer]);
    }
}

void paintHud(QPainter& painter, const QRect& area, const Game& game, int racer, const Camera& camera, RaceMap& map) {
    const PlaySession& session = game.session();
    const Racer& who = session.state().slots[racer];
    painter.save();
    painter.setClipRect(area);
    painter.translate(area.topLeft());
    paintOverlay(painter, nextGates(session, who), camera);
    if (game.cameraOf(racer).mount() == RaceCamera::Mount::Cockpit) {
        paintCockpit(painter, area.size(), racerColours[racer], who.car.steering);
    }

    // It is laid out for a view at least this high, and shrinks with a smaller one.
    constexpr double fullHeight = 500;
    const double scale = std::min(1.0, area.height() / fullHeight);
    const QRect view({}, area.size() / scale);
    painter.scale(scale, scale);
    painter.setRenderHint(QPainter::Antialiasing);
    paintTimes(painter, view, game, who);
    paintSpeed(painter, view, who.car, measureOf(game.settings().units(), "u/s"));
    map.paint(painter, {margin, view.bottom() - margin - 140, 140, 140}, session);
    int top = session.level().playsFetch() ? paintScores(painter, view, game) : margin;
    top = paintPickups(painter, view, top, session, racer);
    if (game.settings().showsEvents()) {
        paintEvents(painter, view, top, session, racer, game.settings().units());
    }
    const QPoint high{view.center().x(), view.height() / 4};
    if (session.hasCountdown() && session.seconds() < 0.8) {
        paintStartLights(painter, high, session);
    } else if (const QString words = messageFor(session, racer); !words.isEmpty()) {
        banner(painter, high, 22, amber, words);
    }
    if (const std::optional<Game::Split>& split = game.splitOf(racer); split && session.seconds() < split->shownUntil) {
        banner(painter, {high.x(), margin + 22}, 24, split->secondsLost <= 0 ? good : bad,
               QString::asprintf("%+.2f", split->secondsLost));
    }
    if (game.viewCount() > 1) {
        painter.setPen(QPen(racerColours[racer], 4));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(view);
    }
    painter.restore();
}

} // namespace chicane
