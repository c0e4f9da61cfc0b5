#pragma once

#include <QWidget>

class QListWidget;

namespace chicane {

/// The tracks of a pack, with buttons to add, remove and order them. An empty path stands for the open track.
class PackTracks final : public QWidget {
    Q_OBJECT

public:
    PackTracks(QString openName, QString openPath);

    QStringList paths() const;
    void setPaths(const QStringList& paths);

Q_SIGNALS:
    void changed();

private:
    void add(const QString& path);
    void chooseMore();
    void moveCurrent(int rows);

    QString m_openName;
    QString m_openPath;
    QListWidget* m_list;
};

} // namespace chicane
