#include "engine/cli/vision/speaker.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "graph/base/fail.hpp"
#include "graph/base/text.hpp"

namespace placegraph::cli {
namespace {

constexpr std::chrono::milliseconds kVoiceTick(20);

bool IsInstalled(const std::string& program) {
  const char* folders = std::getenv("PATH");
  return std::ranges::any_of(Split(folders ? folders : "", ':'), [&](std::string_view folder) {
    return access((std::filesystem::path(folder) / program).c_str(), X_OK) == 0;
  });
}

std::vector<std::string> VoiceCommand(const std::string& language) {
  // speech-dispatcher's usual voice is espeak-ng too.
  if (language == "ja")
    Fail(kBadOption,
         "--speak has no Japanese, since espeak-ng says every kanji alike; use `serve`, or pass "
         "the printed sentences to your own voice");
  // The plain Mandarin voice reads its own pinyin as English.
  const std::string voice = language == "pt"   ? "pt-BR"
                            : language == "zh" ? "cmn-latn-pinyin"
                                               : language;
  // At the priority "text", each utterance cuts off the one before.
  if (language != "zh" && IsInstalled("spd-say"))
    return {"spd-say", "--wait", "--priority", "text", "--language", voice, "--"};
  if (IsInstalled("espeak-ng")) return {"espeak-ng", "-v", voice, "--"};
  if (language == "zh") Fail(kNotFound, "--speak needs espeak-ng for Chinese; install it");
  Fail(kNotFound, "--speak needs speech-dispatcher or espeak-ng; install one");
}

}  // namespace

Speaker::Speaker(const std::string& language, bool prints)
    : command_(VoiceCommand(language)),
      prints_(prints),
      queue_(language),
      thread_([this](const std::stop_token& stop) { Run(stop); }) {}

Speaker::~Speaker() {
  thread_.request_stop();
  thread_.join();
  Stop();
}

double Speaker::Now() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Speaker::Check() const {
  if (!fault_.empty()) Fail(kSystem, "{}", fault_);
}

void Speaker::Hear(const Sight& sight, const SpeechOptions& options, double age) {
  const std::scoped_lock lock(guard_);
  Check();
  Enqueue(latest_ = sight, options, Now() - age, queue_);
}

void Speaker::Hear(std::span<const Message> all) {
  const std::scoped_lock lock(guard_);
  Check();
  Start({.text = ToSpeech(all, queue_.language())});
}

void Speaker::Drain() {
  // The second look follows a turn of the thread, which may have started the next utterance.
  for (int quiet = 0; quiet < 3; std::this_thread::sleep_for(kVoiceTick)) {
    const std::scoped_lock lock(guard_);
    Check();
    quiet = voice_ == 0 ? quiet + 1 : 0;
  }
}

void Speaker::Stop() {
  if (voice_ == 0) return;
  kill(voice_, SIGKILL);
  waitpid(std::exchange(voice_, 0), nullptr, 0);
}

void Speaker::Start(const Utterance& utterance) {
  Stop();
  id_ = utterance.id;
  std::vector<std::string> words = command_;
  words.push_back(utterance.text);
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (posix_spawnp(&voice_, arguments[0], &files, nullptr, arguments.data(), environ) != 0)
    voice_ = 0, fault_ = command_[0] + " could not be started";
  posix_spawn_file_actions_destroy(&files);
  if (!prints_) return;
  std::puts(Printable(utterance.text).c_str());
  std::fflush(stdout);
}

void Speaker::ReadKeys() {
  pollfd input = {STDIN_FILENO, POLLIN};
  if (!has_keys_ || poll(&input, 1, 0) <= 0) return;
  std::array<char, 256> line = {};
  has_keys_ = read(STDIN_FILENO, line.data(), line.size()) > 0;
  if (has_keys_ && line[0] == 'm') queue_.More(ToMessages(latest_, {.all_words = true}), Now());
  if (has_keys_ && line[0] != 'm') queue_.Repeat(Now());
}

void Speaker::Run(const std::stop_token& stop) {
  for (; !stop.stop_requested(); std::this_thread::sleep_for(kVoiceTick)) {
    const std::scoped_lock lock(guard_);
    if (int status = 0; voice_ != 0 && waitpid(voice_, &status, WNOHANG) != 0) {
      voice_ = 0;
      queue_.Finished(id_);
      if (status != 0) fault_ = command_[0] + " failed, so nothing can be heard";
    }
    ReadKeys();
    if (const std::optional<Utterance> next = queue_.Next(Now())) Start(*next);
  }
}

}  // namespace placegraph::cli
