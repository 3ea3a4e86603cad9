// Hashes and ciphers from OpenSSL's libcrypto, which is loaded on first use. Linking it would add a fifth to the start
// of every program. A function that returns a bool returns false on failure.
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct evp_md_ctx_st photos_digest;

typedef struct {
    const void *start;
    size_t count;
} photos_bytes;

/// Each starts a new hash, which the caller frees. Null if libcrypto cannot be loaded.
photos_digest *photos_sha256_start(void);
photos_digest *photos_md5_start(void);

bool photos_digest_update(photos_digest *hash, const void *bytes, size_t count);

/// Writes the digest: 32 bytes for SHA-256, and 16 for MD5.
bool photos_digest_finish(photos_digest *hash, unsigned char *digest);

void photos_digest_free(photos_digest *hash);

/// Writes the 32 bytes of an HMAC-SHA-256.
bool photos_hmac(photos_bytes key, photos_bytes message, unsigned char *mac);

/// Derives `count` bytes with HKDF-SHA-256.
bool photos_hkdf(photos_bytes secret, photos_bytes salt, photos_bytes label, unsigned char *key, size_t count);

/// Derives 32 bytes with scrypt, where N is 2 to the power of `work_factor`, r is 8 and p is 1.
bool photos_scrypt(photos_bytes passphrase, photos_bytes salt, int work_factor, unsigned char *key);

/// Multiplies a point of Curve25519 by a scalar. All three have 32 bytes. It fails if the product is zero.
bool photos_x25519(const unsigned char *scalar, const unsigned char *point, unsigned char *product);

/// Encrypts and writes a tag of 16 bytes, or decrypts and checks one. The output is as long as the input.
bool photos_aead(const char *algorithm, bool encrypts, const unsigned char *key, const unsigned char *nonce,
                 photos_bytes input, void *output, void *tag);
