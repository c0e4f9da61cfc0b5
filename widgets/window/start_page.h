#pragma once

#include "core/edits/roads/track_styles.h"
#include "widgets/shell/profile.h"

#include <QScrollArea>
#include <QThreadPool>

class QListWidget;
class QListWidgetItem;

namespace chicane {

/// New tracks by kind, the recent ones and the samples, as pictures. These are drawn in the background.
class StartPage final : public QScrollArea {
    Q_OBJECT

public:
    explicit StartPage(const Profile& profile);
    ~StartPage() override;

Q_SIGNALS:
    void kindChosen(chicane::TrackStyle style);
    void commandChosen(const QString& id);
    void trackChosen(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QListWidget* addShelf(const QString& name, const QString& title, const QSize& pictureSize);
    void addTrack(QListWidget& shelf, const QString& label, const QString& path);
    void drawPicture(const QString& path);
    void showPictures();

    const Profile& m_profile;
    QListWidget* m_recent = nullptr;
    std::map<QString, QImage> m_pictures; ///< By path.
    QThreadPool m_painters;
};

} // namespace chicane
