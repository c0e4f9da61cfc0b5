#pragma once

#include "widgets/files/exporter.h"

#include <QFutureWatcher>
#include <QWidget>

class QCheckBox;
class QLabel;

namespace chicane {

/// A tick box for each target, with its size and problems, which are worked out in the background.
class PackTargets final : public QWidget {
    Q_OBJECT

public:
    PackTargets();
    ~PackTargets() override { m_task->cancel(); }

    QStringList chosen() const;
    void choose(const QStringList& ids);
    void showOutputsFor(const QString& packName);
    void forecast(const Baked& open, const ExportChoices& choices);

private:
    struct Row {
        const PackTarget* target;
        QCheckBox* box;
        QLabel* verdict;
    };

    struct Verdict {
        QString summary;
        QStringList details;
        bool isGood = false;
    };

    static Verdict verdictOn(const Pack& pack, const PackTarget& target);
    void showVerdict(int row);

    std::vector<Row> m_rows;
    std::shared_ptr<Task> m_task = std::make_shared<Task>();
    QFutureWatcher<Verdict> m_watcher;
};

} // namespace chicane
