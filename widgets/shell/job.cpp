#include "widgets/shell/job.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QProgressBar>
#include <QSemaphore>
#include <QThread>
#include <QTimer>
#include <QVBoxLayout>

namespace chicane {
namespace {

/// Shorter than this, a progress bar would only flash.
constexpr int patienceMilliseconds = 150;
constexpr int pollMilliseconds = 30;

/// Unlike QProgressDialog, it stays up after Cancel until the work has really stopped.
class JobDialog final : public QDialog {
public:
    JobDialog(const QString& label, Task& task, const QThread& worker)
        : QDialog(QApplication::activeWindow()), m_task(task), m_label(new QLabel(label + "…")) {
        setObjectName("job");
        setWindowTitle("Chicane");
        setMinimumWidth(340);
        m_label->setTextFormat(Qt::PlainText);
        auto* bar = new QProgressBar;
        bar->setRange(0, 0);
        bar->setTextVisible(false);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(m_label);
        layout->addWidget(bar);
        layout->addWidget(buttons);
        connect(buttons, &QDialogButtonBox::rejected, this, &JobDialog::reject);

        auto* poll = new QTimer(this);
        connect(poll, &QTimer::timeout, this, [this, bar, &worker] {
            bar->setMaximum(m_task.share() > 0 ? 100 : 0);
            bar->setValue(static_cast<int>(100 * m_task.share()));
            if (worker.isFinished()) {
                accept();
            }
        });
        poll->start(pollMilliseconds);
    }

    void reject() override {
        m_task.cancel();
        m_label->setText("Cancelling…");
    }

private:
    Task& m_task;
    QLabel* m_label;
};

} // namespace

void waitForJob(const QString& label, const std::function<void(Task&)>& work) {
    Task task;
    const std::unique_ptr<QThread> worker(QThread::create([&] { work(task); }));
    worker->start();
    if (!worker->wait(patienceMilliseconds)) {
        JobDialog(label, task, *worker).exec();
        worker->wait();
    }
}

} // namespace chicane
