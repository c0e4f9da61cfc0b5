#include "widgets/shell/notices.h"

#include <QEvent>
#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>
#include <QTimer>
#include <QToolButton>

namespace chicane {

Notices::Notices(QWidget& window, QWidget& views) : QWidget(&window), m_views(views) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    views.installEventFilter(this);
    hide();
}

void Notices::post(const QString& topic, const Notice& notice) {
    constexpr int newsMilliseconds = 6000;
    withdraw(topic);
    auto* card = new QFrame;
    card->setProperty("notice", notice.tone == Notice::Tone::News ? "news" : "trouble");
    auto* label = new QLabel(notice.text);
    label->setObjectName(topic + "Notice");
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    auto* row = new QHBoxLayout(card);
    row->setContentsMargins(10, 5, 5, 5);
    row->addWidget(label, 1);
    const auto addButton = [&](const QString& text, const std::function<void()>& run) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QToolButton::clicked, this, run);
        row->addWidget(button);
    };
    if (!notice.buttonLabel.isEmpty()) {
        addButton(notice.buttonLabel, notice.onButton);
    }
    addButton("Close", [this, topic] { withdraw(topic); });
    if (notice.tone == Notice::Tone::News) {
        QTimer::singleShot(newsMilliseconds, card, [this, topic] { withdraw(topic); });
    }
    m_cards[topic] = card;
    layout()->addWidget(card);
    card->show();
    place();
}

void Notices::withdraw(const QString& topic) {
    if (const auto card = m_cards.extract(topic)) {
        layout()->removeWidget(card.mapped());
        card.mapped()->hide();
        card.mapped()->deleteLater();
        place();
    }
}

bool Notices::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Move) {
        place();
    }
    return false;
}

void Notices::place() {
    constexpr int widest = 640;
    constexpr int margin = 8;
    const int span = std::min(widest, m_views.width() - 2 * margin);
    setGeometry({m_views.mapTo(parentWidget(), QPoint{(m_views.width() - span) / 2, margin}),
                 QSize{span, layout()->heightForWidth(span)}});
    setVisible(!m_cards.empty());
    raise();
}

} // namespace chicane
