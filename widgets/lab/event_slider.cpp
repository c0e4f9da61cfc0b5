#include "widgets/lab/event_slider.h"

#include "widgets/document/wording.h"
#include "widgets/play/hud_parts.h"

#include <QHelpEvent>
#include <QPainter>
#include <QProxyStyle>
#include <QToolTip>

namespace chicane {
namespace {

/// A click on the slider goes straight there, as in any player.
class ScrubbingStyle final : public QProxyStyle {
public:
    ScrubbingStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        return hint == SH_Slider_AbsoluteSetButtons ? int{Qt::LeftButton}
                                                    : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

QColor colourOfEvent(EventKind kind) {
    switch (kind) {
    case EventKind::Crash:
    case EventKind::Respawn:
        return hud::bad;
    case EventKind::Lap:
    case EventKind::Finish:
        return hud::good;
    case EventKind::Enter:
    case EventKind::Leave:
        return hud::amber;
    default:
        return hud::dimText;
    }
}

} // namespace

EventSlider::EventSlider() : QSlider(Qt::Horizontal) {
    setFocusPolicy(Qt::NoFocus);
    setMinimumHeight(28);
    auto* style = new ScrubbingStyle;
    style->setParent(this);
    setStyle(style);
}

void EventSlider::setMarks(std::vector<lab::Replay::Mark> marks) {
    m_marks = std::move(marks);
    update();
}

int EventSlider::pixelOf(int tick) const {
    const int handle = style()->pixelMetric(QStyle::PM_SliderLength, nullptr, this);
    return handle / 2 +
           QStyle::sliderPositionFromValue(minimum(), maximum(), std::min(tick, maximum()), width() - handle);
}

QStringList EventSlider::eventsAt(int x) const {
    constexpr int mostLines = 12;
    QStringList lines;
    for (const lab::Replay::Mark& mark : m_marks) {
        if (std::abs(pixelOf(mark.tick) - x) <= 3 && lines.size() < mostLines) {
            lines.push_back(hud::clockText(mark.tick * stepSeconds) + "  " + textOf(mark.text));
        }
    }
    return lines;
}

void EventSlider::paintEvent(QPaintEvent* event) {
    QSlider::paintEvent(event);
    QPainter painter(this);
    for (const lab::Replay::Mark& mark : m_marks) {
        // Objects are marked above the groove, and all else below it.
        const bool isOfObject = mark.kind == EventKind::Enter || mark.kind == EventKind::Leave;
        painter.fillRect(pixelOf(mark.tick) - 1, isOfObject ? 0 : height() - 6, 2, 6, colourOfEvent(mark.kind));
    }
}

bool EventSlider::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QSlider::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString lines = eventsAt(help->x()).join('\n');
    QToolTip::showText(help->globalPos(),
                       lines.isEmpty() ? "" : "<p style='white-space: pre'>" + lines.toHtmlEscaped() + "</p>", this);
    return true;
}

} // namespace chicane
