#!/usr/bin/env bash
# Build mediasoup-worker from the C++ sources in the mediasoup npm package, against
# Debian 12 libraries, with no download. The package's own files are not changed.
#
#   apt-get install g++ make pkg-config libssl-dev libuv1-dev libsrtp2-dev \
#     libusrsctp-dev libabsl-dev libflatbuffers-dev flatbuffers-compiler
#   build-worker.sh node_modules/mediasoup OUT_DIR
#
# Settings: JOBS (default: all cores), OPT (default: -O1).
set -euo pipefail

src=$(realpath "${1:?usage: build-worker.sh MEDIASOUP_PACKAGE_DIR OUT_DIR}/worker")
mkdir -p "${2:?usage: build-worker.sh MEDIASOUP_PACKAGE_DIR OUT_DIR}"
cd "$2"
mkdir -p gen/FBS obj

containers="absl/container/flat_hash_map.h absl/container/flat_hash_set.h"
libs="usrsctp absl_flat_hash_map absl_flat_hash_set absl_btree absl_strings absl_optional"
webrtc=$(grep -oE "'[^']+\.cc'" "$src/deps/libwebrtc/meson.build" | tr -d "'" | sed 's|^|deps/libwebrtc/|')

# Replace a file only when its text changes, so that a second run compiles nothing.
put() { cat >"$1.new"; if cmp -s "$1.new" "$1"; then rm "$1.new"; else mv "$1.new" "$1"; fi; }

if [ ! -e gen/FBS/.done ]; then
  flatc --cpp --cpp-field-case-style lower --reflect-names --scoped-enums \
    --filename-suffix '' -o gen/FBS "$src"/fbs/*.fbs
  touch gen/FBS/.done
fi

# The worker is written for libsrtp 3 (separate input and output buffers).
# Debian has libsrtp 2 (works in place), so offer the newer calls as overloads.
put gen/srtp.h <<'H'
#pragma once
#include <srtp2/srtp.h>
#include <cstring>

// Two codes that libsrtp 2 lacks; its own end at 27.
constexpr auto srtp_err_status_buffer_small = static_cast<srtp_err_status_t>(28);
constexpr auto srtp_err_status_cryptex_err  = static_cast<srtp_err_status_t>(29);

inline srtp_err_status_t srtp2_in_place(
  srtp_err_status_t (*call)(srtp_t, void*, int*), srtp_t session,
  const uint8_t* in, size_t inLen, uint8_t* out, size_t* outLen, size_t growth)
{
  if (*outLen < inLen + growth) return srtp_err_status_buffer_small;
  if (in != out) std::memmove(out, in, inLen);
  int len = static_cast<int>(inLen);
  const auto status = call(session, out, &len);
  if (status == srtp_err_status_ok) *outLen = static_cast<size_t>(len);
  return status;
}
inline srtp_err_status_t srtp_protect(srtp_t s, const uint8_t* in, size_t n, uint8_t* out, size_t* m, size_t)
{ return srtp2_in_place(srtp_protect, s, in, n, out, m, SRTP_MAX_TRAILER_LEN); }
inline srtp_err_status_t srtp_protect_rtcp(srtp_t s, const uint8_t* in, size_t n, uint8_t* out, size_t* m, size_t)
{ return srtp2_in_place(srtp_protect_rtcp, s, in, n, out, m, SRTP_MAX_TRAILER_LEN + 4); }
inline srtp_err_status_t srtp_unprotect(srtp_t s, const uint8_t* in, size_t n, uint8_t* out, size_t* m)
{ return srtp2_in_place(srtp_unprotect, s, in, n, out, m, 0); }
inline srtp_err_status_t srtp_unprotect_rtcp(srtp_t s, const uint8_t* in, size_t n, uint8_t* out, size_t* m)
{ return srtp2_in_place(srtp_unprotect_rtcp, s, in, n, out, m, 0); }
// The worker passes the SSRC in network order, which is what libsrtp 2 wants.
inline srtp_err_status_t srtp_stream_remove(srtp_t s, uint32_t ssrc) { return srtp_remove_stream(s, ssrc); }
H

# The DTLS write callback answers 1 to every BIO query. Debian's OpenSSL then
# seems to take kernel TLS as on, and crashes in the first handshake. Compile a copy that
# tests the "return" flag as a bit.
sed 's/(operationType == BIO_CB_RETURN)/(operationType \& BIO_CB_RETURN)/' \
  "$src/src/RTC/DtlsTransport.cpp" | put gen/DtlsTransport.cpp

# One precompiled header: most of the compile time is parsing these.
{
  printf '#include <%s>\n' algorithm functional list map memory optional regex set sstream \
    string vector uv.h $containers flatbuffers/flatbuffers.h
  for h in gen/FBS/*.h; do echo "#include \"FBS/${h##*/}\""; done
} | put gen/pch.hpp

# Take the source list from the package's meson file; io_uring is left out.
core=$(grep -oE "'src/[^']+\.cpp'" "$src/meson.build" | tr -d "'" | grep -v DepLibUring | sort -u)

put Makefile <<M
FLAGS = -std=c++17 ${OPT:--O1} -w -pthread -DNDEBUG -DMS_LITTLE_ENDIAN -DMS_EXECUTABLE \\
  -Igen -I$src/include -I$src/deps/libwebrtc -I$src/deps/libwebrtc/libwebrtc
CORE = $(printf 'obj/%s.o ' $core)
WEBRTC = $(for f in $webrtc; do printf 'obj/%s.o ' "$f"; done)
mediasoup-worker: \$(CORE) \$(WEBRTC)
	@\$(CXX) -s -pthread -o \$@ \$^ $(pkg-config --libs openssl libuv libsrtp2 $libs) -lflatbuffers
gen/pch.hpp.gch: gen/pch.hpp gen/srtp.h Makefile
	@\$(CXX) \$(FLAGS) -x c++-header \$< -o \$@
obj/src/RTC/DtlsTransport.cpp.o: gen/DtlsTransport.cpp gen/pch.hpp.gch
	@mkdir -p \$(@D)
	@\$(CXX) \$(FLAGS) -include gen/pch.hpp -c \$< -o \$@
obj/%.o: $src/% gen/pch.hpp.gch
	@mkdir -p \$(@D)
	@\$(CXX) \$(FLAGS) -include gen/pch.hpp -c \$< -o \$@
M
total=$(wc -w <<<"$core $webrtc")
make -j"${JOBS:-$(nproc)}" &
for ((tick = 1; ; tick++)); do
  kill -0 $! 2>/dev/null || break
  if ((tick % 20 == 0)); then echo "  compiled $(find obj -name '*.o' | wc -l) of $total files"; fi
  sleep 1
done
wait $!
