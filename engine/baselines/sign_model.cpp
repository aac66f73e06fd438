#include "engine/baselines/sign_model.hpp"

#include "engine/baselines/almeida/model.hpp"
#include "engine/baselines/subway/pipeline.hpp"
#include "graph/base/files.hpp"
#include "graph/base/seal.hpp"

namespace placegraph::embedded {
std::string_view SubwayModel();
}

namespace placegraph::signs {
namespace {

constexpr uint32_t kVersion = 2;

SignModel ReadBody(ByteReader& in, uint32_t version) {
  const std::string_view name = in.Text();
  if (name == kPaperMethod) {
    auto pipeline = std::make_shared<const subway::Pipeline>(in, version);
    return {pipeline, pipeline};
  }
  const almeida::Method* method = almeida::FindMethod(name);
  if (!method) Fail(kDamaged, "this release does not know its method; use a newer placegraph");
  return {almeida::ReadModel(*method, in)};
}

}  // namespace

std::string EncodeSignModel(std::string_view method, const Trainer& trainer) {
  ByteWriter body;
  body.Text(method);
  trainer.Write(body);
  return std::string(kSignModelMagic) + Sealed(kVersion, body.bytes());
}

SignModel DecodeSignModel(std::string_view bytes, std::string_view origin) {
  if (!bytes.starts_with(kSignModelMagic)) {
    Fail(kDamaged, "{}: not a sign model, as training on signs writes it", origin);
  }
  try {
    ByteReader in(bytes.substr(kSignModelMagic.size()));
    SignModel model = ReadBody(in, Unseal(in, kVersion));
    ByteReader::Expect(in.rest().empty());
    return model;
  } catch (const Error& error) {
    Fail(kDamaged, "{}: cannot read the sign model: {}", origin, error.what());
  }
}

SignModel ChosenSignModel(const SignOptions& options) {
  const bool paper = options.method == Method::kPaper;
  if (options.sign_model.empty()) {
    return paper ? DecodeSignModel(embedded::SubwayModel(), "the built-in model") : SignModel();
  }
  SignModel model = DecodeSignModel(ReadFile(options.sign_model), options.sign_model.string());
  if (paper && !model.pipeline) {
    Fail(kBadOption, "{}: this model was not trained by the paper method; leave out `method`",
         options.sign_model.string());
  }
  return model;
}

}  // namespace placegraph::signs
