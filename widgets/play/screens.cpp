#include "widgets/play/screens.h"

#include "widgets/play/hud_parts.h"

namespace chicane {
namespace {

using namespace hud;

constexpr int centred = Qt::AlignHCenter | Qt::TextWordWrap;

/// Hands out the rows of a panel in the middle of the screen, from the top down.
class Card {
public:
    Card(QPainter& painter, const QRect& area, const QSize& size) : m_painter(painter), m_rest({}, size) {
        m_rest.moveCenter(area.center());
        panel(painter, m_rest, 222);
        m_rest.adjust(26, 16, -26, -16);
    }

    QRect take(int height) {
        const QRect row(m_rest.topLeft(), QSize{m_rest.width(), height});
        m_rest.setTop(row.bottom() + 1);
        return row;
    }
    void line(int height, int pixels, const QColor& colour, const QString& words) {
        text(m_painter, take(height), centred, pixels, colour, words);
    }

private:
    QPainter& m_painter;
    QRect m_rest;
};

QString rulesOf(const Level& level) {
    if (level.playsFetch()) {
        return QString("Fetch, in %1. Get the paper roll from the market, and bring it back to the start.\n"
                       "Each scores 100, and holding it 10 a second. Touch its carrier to steal it.")
            .arg(level.rounds == 1 ? "one round" : QString("%1 rounds").arg(level.rounds));
    }
    if (level.mode == RaceMode::Circuit && level.route->closed) {
        return QString("Circuit. The first to do %1 wins.")
            .arg(level.laps == 1 ? "a lap" : QString("%1 laps").arg(level.laps));
    }
    return "Sprint. The first to the finish wins.";
}

/// "WASD", "Arrows", or the four keys that have taken their place.
QString drivingKeysOf(const KeyBindings& keys, KeyBindings::Holder holder) {
    QStringList names;
    for (const int index :
         {KeyBindings::Accelerate, KeyBindings::SteerLeft, KeyBindings::Brake, KeyBindings::SteerRight}) {
        names.push_back(keys.nameOf(holder, index));
    }
    return names.join("") == "UpLeftDownRight" ? "Arrows" : names.join(names.join("").size() == 4 ? "" : "/");
}

/// With the handbrake, respawn, camera and horn in place of %1 to %4.
QString withKeysOf(const KeyBindings& keys, KeyBindings::Holder holder, const QString& text) {
    return text.arg(keys.nameOf(holder, KeyBindings::Handbrake), keys.nameOf(holder, KeyBindings::Respawn),
                    keys.nameOf(holder, KeyBindings::Camera), keys.nameOf(holder, KeyBindings::Horn));
}

QString keysOf(const KeyBindings& keys, const Device& device) {
    return device.kind == Device::Kind::Pad ? "X handbrake\nY respawn\nRB camera, LB horn"
                                            : withKeysOf(keys, static_cast<KeyBindings::Holder>(device.kind),
                                                         "%1 handbrake\n%2 respawn\n%3 camera, %4 horn");
}

QString drivingHelp(const KeyBindings& keys) {
    using enum KeyBindings::Holder;
    return drivingKeysOf(keys, RightPlayer) + " or " + drivingKeysOf(keys, LeftPlayer) +
           withKeysOf(
               keys, LeftPlayer,
               " drive  ·  %1 handbrake  ·  %2 respawn  ·  %4 horn\n%3 camera  ·  Backspace restart  ·  P pause");
}

QString soundHelp(const Game& game) {
    return game.settings().isMuted() ? "The sound is off: M turns it on"
                                     : QString("V events   ·   U units   ·   M mute   ·   +/− volume %1%")
                                           .arg(game.settings().volumePercent());
}

void paintSeat(QPainter& painter, const QRect& box, const Game& game, int racer) {
    const LineUp& lineUp = game.lineUp();
    const bool isPerson = racer < std::ssize(lineUp.players);
    const bool isComputer =
        !isPerson && racer < std::max<int>(1, lineUp.players.size()) + lineUp.computers && racer > 0;
    painter.setPen(QPen(isPerson ? racerColours[racer] : QColor{70, 76, 88}, 2));
    painter.setBrush(QColor{255, 255, 255, isPerson ? 22 : 6});
    painter.drawRoundedRect(box, 8, 8);
    dot(painter, QPointF(box.center().x(), box.top() + 22), 10, racerColours[racer]);
    const QString open = isComputer ? "Computer" : "Empty";
    text(painter, {box.left(), box.top() + 38, box.width(), 28}, centred, 18, isPerson ? QColor(Qt::white) : dimText,
         isPerson ? nameOf(lineUp.players[racer]) : open);
    const bool isNext = racer == std::ssize(lineUp.players);
    const bool hasFreeKeys = racer - std::ranges::count(lineUp.players, Device::Kind::Pad, &Device::kind) < 2;
    const QString invitation = hasFreeKeys ? "Space or a pad's A\nto join" : "A pad's A\nto join";
    text(painter, box.adjusted(4, 66, -4, -6), centred, 12, isNext ? amber : dimText,
         isPerson ? keysOf(game.settings().keys(), lineUp.players[racer]) : (isNext ? invitation : ""));
}

void paintLobby(QPainter& painter, const QRect& area, const Game& game) {
    const Level& level = game.session().level();
    const bool hasChoice = game.programme().levels.size() > 1;
    Card card(painter, area, {700, 400});
    useFont(painter, 30);
    const QString name =
        painter.fontMetrics().elidedText(QString::fromStdString(level.name).simplified(), Qt::ElideRight, 540);
    card.line(48, 30, amber, hasChoice ? "‹  " + name + "  ›" : name);
    card.line(74, 15, Qt::white, rulesOf(level));
    const QRect seats = card.take(140);
    for (int racer = 0; racer < maxRacers; ++racer) {
        const int width = seats.width() / maxRacers;
        paintSeat(painter,
                  QRect(seats.left() + racer * width, seats.top(), width, seats.height()).adjusted(5, 2, -5, -2), game,
                  racer);
    }
    card.line(48, 20, amber, "Enter or a pad's Start to race");
    QStringList help{"↑ ↓ computer drivers", "Backspace (pad B) leaves",
                     game.programme().isEmbedded ? "Esc edit" : "Esc quit"};
    if (hasChoice) {
        help.prepend("← → track");
    }
    card.line(26, 13, dimText, help.join("   ·   "));
    const QString generating =
        QString("G a new track each round: %1   ·   ").arg(game.lineUp().generatesRounds ? "on" : "off");
    card.line(26, 13, dimText, (level.playsFetch() && game.programme().generate ? generating : "") + soundHelp(game));
}

void paintPause(QPainter& painter, const QRect& area, const Game& game) {
    Card card(painter, area, {560, 190});
    card.line(50, 30, amber, "Paused");
    const bool hasPad = std::ranges::count(game.lineUp().players, Device::Kind::Pad, &Device::kind) > 0;
    card.line(40, 15, Qt::white, "P (pad Start) carry on   ·   Backspace restart   ·   Q (pad B) lobby");
    card.line(30, 13, dimText, soundHelp(game));
    card.line(30, 13, dimText, hasPad ? "The race waits while a player's pad is unplugged." : "");
}

void paintFireworks(QPainter& painter, const QRect& area, double seconds) {
    constexpr double lifeSeconds = 1.6;
    constexpr int sparks = 28;
    const auto latest = static_cast<int>(seconds / secondsBetweenFireworks);
    for (int burst = std::max(0, latest - 2); burst <= latest; ++burst) {
        Random random(burst);
        const double across = random.between(0.08, 0.92);
        const QPointF middle(area.width() * across, area.height() * random.between(0.1, 0.4));
        const double age = seconds - burst * secondsBetweenFireworks;
        QColor colour = racerColours[burst % maxRacers].lighter(135);
        colour.setAlphaF(std::max(0.0, 1 - squared(age / lifeSeconds)));
        painter.setPen(QPen(colour, 3, Qt::SolidLine, Qt::RoundCap));
        for (int spark = 0; spark < sparks; ++spark) {
            const Vec3 way = headingVector(360.0 * spark / sparks) * random.between(70, 130);
            const auto at = [&](double time) {
                return middle + QPointF{way.x, way.z} * (1 - std::exp(-3 * time)) + QPointF{0, 22 * time * time};
            };
            painter.drawLine(at(std::max(0.0, age - 0.09)), at(age));
        }
    }
}

void paintScoreboard(QPainter& painter, const QRect& area, const Game& game) {
    constexpr int rowHeight = 42;
    const Match& match = game.match();
    const RaceState& state = game.session().state();
    if (match.isOver()) {
        paintFireworks(painter, area, game.phaseSeconds());
    }
    Card card(painter, area, {580, 140 + rowHeight * state.racerCount});
    card.line(56, 28, amber,
              match.isOver() ? "Results" : QString("After round %1 of %2").arg(match.roundsDone).arg(match.rounds));
    const QRect rows = card.take(rowHeight * state.racerCount);
    for (int racer = 0; racer < state.racerCount; ++racer) {
        const Racer& who = state.slots[racer];
        const int place = match.placeOf(racer, state);
        const QRect row(rows.left(), rows.top() + (place - 1) * rowHeight, rows.width(), rowHeight);
        text(painter, row, Qt::AlignLeft, 22, place == 1 ? amber : dimText, QString::number(place));
        dot(painter, QPointF(row.left() + 46, row.center().y() + 1), 9, racerColours[racer]);
        text(painter, row.adjusted(68, 0, 0, 0), Qt::AlignLeft, 18, Qt::white,
             who.isComputer ? "Computer" : QString("Player %1").arg(racer + 1));

        double best = infinity;
        for (int lap = 0; lap < who.lapsDone(); ++lap) {
            best = std::min(best, who.lapSeconds(lap));
        }
        QString result = who.finished ? clockText(who.lapStartTick(who.lapsDone()) * stepSeconds) : "racing";
        QString detail = state.laps > 1 && best < infinity ? "best lap " + clockText(best) : "";
        if (game.session().level().playsFetch()) {
            result = QString::number(match.scores[racer]);
            detail = QString("+%1%2").arg(who.score).arg(state.prize.carrier == racer ? ", delivered" : "");
        }
        text(painter, row.adjusted(0, 0, -130, 0), Qt::AlignRight, 13, dimText, detail);
        text(painter, row, Qt::AlignRight, 22, Qt::white, result);
    }
    const QString again = game.programme().levels.size() > 1 ? "next track" : "race again";
    const QString next = QString("next round, in %1").arg(std::ceil(Game::secondsBetweenRounds - game.phaseSeconds()));
    card.line(50, 14, dimText, QString("Enter (pad A) %1   ·   Q (pad B) lobby").arg(match.isOver() ? again : next));
}

} // namespace

void paintScreen(QPainter& painter, const QRect& whole, const Game& game) {
    constexpr double helpSeconds = 8;
    constexpr double volumeSeconds = 2;
    // They are laid out for at least this much room, and shrink with less.
    const double scale = std::min({1.0, whole.width() / 760.0, whole.height() / 440.0});
    const QRect area({}, whole.size() / scale);
    const QPoint low{area.center().x(), area.bottom() - margin - 24};
    painter.scale(scale, scale);
    painter.setRenderHint(QPainter::Antialiasing);
    if (game.phase() == Game::Phase::Lobby) {
        paintLobby(painter, area, game);
    } else if (game.phase() == Game::Phase::Paused) {
        paintPause(painter, area, game);
    } else if (game.phase() == Game::Phase::Scoreboard) {
        paintScoreboard(painter, area, game);
    } else if (game.secondsSinceVolumeChanged() < volumeSeconds) {
        banner(painter, low, 13, dimText, soundHelp(game));
    } else if (game.viewCount() == 1 && game.session().seconds() < helpSeconds) {
        banner(painter, low, 13, dimText,
               drivingHelp(game.settings().keys()) + (game.programme().isEmbedded ? "  ·  Esc edit" : ""));
    }
}

} // namespace chicane
