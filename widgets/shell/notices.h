#pragma once

#include <QWidget>

#include <functional>
#include <map>

namespace chicane {

struct Notice {
    enum class Tone : std::uint8_t { News, Trouble };

    Tone tone = Tone::News; ///< News goes by itself after a while; trouble stays until it is closed or over.
    QString text;
    QString buttonLabel; ///< Empty for no button.
    std::function<void()> onButton;
};

/// Messages that float over the top of the views, so that they neither take the keyboard nor move the map.
class Notices final : public QWidget {
    Q_OBJECT

public:
    Notices(QWidget& window, QWidget& views);

    /// Replaces any earlier notice on the same topic.
    void post(const QString& topic, const Notice& notice);
    void withdraw(const QString& topic);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QWidget& m_views;
    std::map<QString, QWidget*> m_cards;
};

} // namespace chicane
