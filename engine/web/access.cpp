#include "engine/web/access.hpp"

#include <arpa/inet.h>
#include <fmt/ranges.h>
#include <ifaddrs.h>
#include <netdb.h>
#include <openssl/ec.h>
#include <openssl/rand.h>
#include <openssl/x509.h>
#include <qrencode.h>

#include <array>
#include <span>

#include "graph/base/fail.hpp"

namespace placegraph::web {
namespace {

std::string AddressText(const sockaddr* address, socklen_t size) {
  std::array<char, NI_MAXHOST> text = {};
  getnameinfo(address, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
  return text.data();
}

bool IsLoopbackAddress(std::string_view address) {
  return address.starts_with("127.") || address == "::1";
}

}  // namespace

std::string NewSecret() {
  std::array<unsigned char, 16> bytes = {};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1) Fail(kSystem, "there are no random numbers");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

bool IsSameSecret(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

bool IsLoopback(const std::string& host) {
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), nullptr, nullptr, &found) != 0)
    Fail(kBadOption, "`host` \"{}\" is no address", host);
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
  for (; found != nullptr; found = found->ai_next) {
    if (!IsLoopbackAddress(AddressText(found->ai_addr, found->ai_addrlen))) return false;
  }
  return true;
}

std::vector<std::string> NetworkAddresses() {
  ifaddrs* each = nullptr;
  if (getifaddrs(&each) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(each, freeifaddrs);
  std::vector<std::string> all;
  for (; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
    std::string address = AddressText(each->ifa_addr, sizeof(sockaddr_in));
    if (!IsLoopbackAddress(address)) all.push_back(std::move(address));
  }
  return all;
}

Certificate SelfSigned() {
  constexpr long kDay = 86'400, kDays = 30;
  Certificate made = {{X509_new(), X509_free}, {EVP_EC_gen("P-256"), EVP_PKEY_free}};
  X509* const certificate = made.certificate.get();
  if (!certificate || !made.key) Fail(kSystem, "cannot make a certificate");
  X509_set_version(certificate, X509_VERSION_3);
  // Firefox refuses a second certificate with the same name and serial number.
  ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate),
                          std::stoull(NewSecret().substr(0, 15), nullptr, 16));
  X509_gmtime_adj(X509_getm_notBefore(certificate), -kDay);
  X509_gmtime_adj(X509_getm_notAfter(certificate), kDays * kDay);
  X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>("placegraph"), -1, -1, 0);
  X509_set_issuer_name(certificate, X509_get_subject_name(certificate));
  X509_set_pubkey(certificate, made.key.get());
  std::array<unsigned char, 32> digest = {};
  if (X509_sign(certificate, made.key.get(), EVP_sha256()) == 0 ||
      X509_digest(certificate, EVP_sha256(), digest.data(), nullptr) == 0)
    Fail(kSystem, "cannot sign a certificate");
  made.fingerprint = fmt::format("{:02X}", fmt::join(digest, ":"));
  return made;
}

std::string QrCode(const std::string& text) {
  constexpr int kBorder = 4;
  const std::unique_ptr<QRcode, void (*)(QRcode*)> code(
      QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_L), QRcode_free);
  if (!code) return "";
  const auto is_light = [&](int x, int y) {
    return std::min(x, y) < 0 || std::max(x, y) >= code->width ||
           (code->data[y * code->width + x] & 1) == 0;
  };
  constexpr std::array kBlocks = {" ", "▀", "▄", "█"};
  std::string picture;
  for (int y = -kBorder; y < code->width + kBorder; y += 2) {
    picture += "\x1b[97;40m";
    for (int x = -kBorder; x < code->width + kBorder; ++x)
      picture += kBlocks.at((is_light(x, y) ? 1 : 0) + (is_light(x, y + 1) ? 2 : 0));
    picture += "\x1b[0m\n";
  }
  return picture;
}

}  // namespace placegraph::web
