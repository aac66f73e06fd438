// The commands that change a graph: ingest, merge and forget.

#include "engine/cli/common/options.hpp"
#include "engine/cli/common/terminal.hpp"
#include "engine/cli/either/commands.hpp"
#include "graph/base/fail.hpp"
#include "graph/base/json.hpp"
#include "placegraph/writer.hpp"

namespace placegraph::cli {
namespace {

class WriteCommand : public Command {
 public:
  explicit WriteCommand(GraphWriter::Mode mode = GraphWriter::Mode::kCreateIfMissing)
      : mode_(mode) {}

  Options Declare() final {
    return DeclareOwn() +
           Options{Required({"--graph", &graph_, "The graph's folder", "DIR"}), JsonOption(&json_)};
  }

  int Run() final {
    GraphWriter writer(graph_, mode_, TerminalProgress());
    Change(writer);
    const WriteSummary summary = writer.Commit();
    Print(json_ ? Json(summary) : Text(summary));
    return 0;
  }

 protected:
  virtual Options DeclareOwn() = 0;
  virtual void Change(GraphWriter& writer) = 0;

  virtual std::string Done(const WriteSummary& summary) const {
    std::string text = "Added " + Plural(summary.added, "observation");
    if (summary.files > 1) text += " from " + Plural(summary.files, "file");
    if (summary.replaced > 0) text += fmt::format(", replaced {}", summary.replaced);
    if (summary.forgotten > 0) text += fmt::format(", removed {}", summary.forgotten);
    if (summary.already_stored > 0)
      text += fmt::format(", skipped {} already stored", summary.already_stored);
    return text;
  }

 private:
  static std::string Json(const WriteSummary& summary) {
    auto skipped = OrderedJson::array();
    for (const Skipped& kind : summary.skipped) {
      skipped.push_back({{"count", kind.count},
                         {"what", kind.what},
                         {"why", kind.why},
                         {"example", kind.example}});
    }
    const OrderedJson json = {{"added", summary.added},
                              {"replaced", summary.replaced},
                              {"already_stored", summary.already_stored},
                              {"forgotten", summary.forgotten},
                              {"kept", summary.kept},
                              {"images", summary.images},
                              {"scenes", summary.scenes},
                              {"objects", summary.objects},
                              {"files", summary.files},
                              {"skipped", skipped}};
    return json.dump() + '\n';
  }

  std::string Text(const WriteSummary& summary) const {
    std::string text = Done(summary) + ".\n";
    for (const Skipped& skipped : summary.skipped) text += ToText(skipped) + ".\n";
    constexpr size_t kMaxKindsNamed = 10;
    for (size_t i = 0; i < std::min(summary.kinds.size(), kMaxKindsNamed); ++i)
      text +=
          Printable(summary.kinds[i].first + " is a kind of " + summary.kinds[i].second) + ".\n";
    return fmt::format("{}{} has {}, {} and {}.\n", text, Printable(graph_),
                       Plural(summary.images, "image"), Plural(summary.scenes, "scene"),
                       Plural(summary.objects, "object"));
  }

  GraphWriter::Mode mode_;
  std::string graph_;
  bool json_ = false;
};

class IngestCommand : public WriteCommand {
 public:
  explicit IngestCommand(std::shared_ptr<MediaReader> media) : media_(std::move(media)) {}

 private:
  Options DeclareOwn() override {
    return Options{
               {"PATH", &paths_, "Annotation files, photographs or folders; - is standard input"},
               {"--stated", &stated_,
                "A table of what is found in each kind of place; none drops earlier ones", "FILE"},
               {"--source", &source_,
                "A name for where the observations come from, in place of each file's path",
                "NAME"},
               {"--replace", &replace_,
                "A source that has changed is a correction of what is stored"},
               {"--add", &add_, "A source that has changed is a new recording; keep both"},
               {"--base", &settings_.base, "Adapt this knowledge: builtin, a graph, a pack or none",
                "GRAPH"},
               {"--aliases", &aliases_,
                "Your own names for objects, added to the graph's; none drops those", "FILE"},
               {"--priors", &priors_,
                "How likely places are, and where signs hang; kept with the graph", "FILE"},
               {"--credit", &settings_.credit, "Whose data this is, kept with the graph", "TEXT"},
               {"--min-images", &settings_.min_images,
                "Leave scenes with fewer images out of answers and exports", "N"},
               {"--effort", &settings_.effort, "Fit for X times as long as usual", "X"}} +
           reading_.DeclareWithScenes() + (media_ ? media_->Declare() : Options());
  }

  void Change(GraphWriter& writer) override {
    if (replace_ && add_) Fail(kBadOption, "give --replace or --add, not both");
    if (paths_.empty() && stated_.empty())
      Fail(kBadOption, "give annotation files, or a table with --stated");
    ReadOptions options = reading_.Get();
    settings_.aliases = Paths(aliases_);
    settings_.stated = Paths(stated_);
    settings_.encoding = options.encoding;
    if (!priors_.empty()) settings_.priors = priors_;
    writer.Configure(settings_);
    if (paths_.empty()) return;
    options.on_end = {};  // The summary has it.
    if (media_) options.see = [&](const auto& path) { return media_->See(path, /*is_kept=*/true); };
    writer.AddFiles(Paths(paths_), options, source_,
                    replace_ ? IfChanged::kReplace
                    : add_   ? IfChanged::kAdd
                             : IfChanged::kRefuse);
  }

  std::string Done(const WriteSummary& summary) const override {
    return paths_.empty() ? "Took in the tables" : WriteCommand::Done(summary);
  }

  std::shared_ptr<MediaReader> media_;
  std::vector<std::string> paths_;
  std::string source_;
  bool replace_ = false;
  bool add_ = false;
  std::vector<std::string> aliases_;
  std::vector<std::string> stated_;
  std::string priors_;
  GraphSettings settings_;
  ReadArguments reading_;
};

class MergeCommand : public WriteCommand {
  Options DeclareOwn() override {
    return {Required({"PART", &parts_, "The graphs to add to --graph"})};
  }

  void Change(GraphWriter& writer) override {
    for (const std::string& part : parts_) writer.Merge(part);
  }

  std::vector<std::string> parts_;
};

class ForgetCommand : public WriteCommand {
 public:
  ForgetCommand() : WriteCommand(GraphWriter::Mode::kMustExist) {}

 private:
  Options DeclareOwn() override {
    return {{"--id", &selection_.id, "The observation with this id", "ID"},
            {"--scene", &selection_.scene, "The observations of this scene", "NAME"},
            {"--source", &selection_.source, "The observations from this file or named source",
             "PATH|NAME"}};
  }

  void Change(GraphWriter& writer) override { writer.Forget(selection_); }

  std::string Done(const WriteSummary& summary) const override {
    if (summary.forgotten + summary.kept + summary.unstated == 0) {
      return "Nothing more matches. Finished an earlier write that was cut short";
    }
    return "Forgot " + Plural(summary.forgotten, "observation") +
           (summary.unstated > 0 ? " and " + Plural(summary.unstated, "stated thing") : "") +
           (summary.kept > 0
                ? fmt::format(", and kept {} that other sources hold too", summary.kept)
                : "");
  }

  GraphWriter::Selection selection_;
};

}  // namespace

CommandEntry IngestEntry(const std::shared_ptr<MediaReader>& media) {
  return {"ingest", "Add annotations or photographs to a graph, and refit it",
          "ingest --graph my-graph data/samples/rooms.jsonl",
          [media] { return std::make_unique<IngestCommand>(media); }};
}

std::unique_ptr<Command> MakeMerge() { return std::make_unique<MergeCommand>(); }
std::unique_ptr<Command> MakeForget() { return std::make_unique<ForgetCommand>(); }

}  // namespace placegraph::cli
