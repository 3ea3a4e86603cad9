#include "CPhotosCrypto.h"
#include "libcrypto.h"

/// Starts a hash with one of libcrypto's algorithms. Null on failure.
static photos_digest *start(const Libcrypto *crypto, const EVP_MD *algorithm) {
    EVP_MD_CTX *hash = crypto->EVP_MD_CTX_new();
    if (hash && crypto->EVP_DigestInit_ex(hash, algorithm, NULL) == 1) return hash;
    crypto->EVP_MD_CTX_free(hash);
    return NULL;
}

photos_digest *photos_sha256_start(void) {
    const Libcrypto *crypto = photos_libcrypto();
    return crypto ? start(crypto, crypto->EVP_sha256()) : NULL;
}

photos_digest *photos_md5_start(void) {
    const Libcrypto *crypto = photos_libcrypto();
    return crypto ? start(crypto, crypto->EVP_md5()) : NULL;
}

bool photos_digest_update(photos_digest *hash, const void *bytes, size_t count) {
    return photos_libcrypto()->EVP_DigestUpdate(hash, bytes, count) == 1;
}

bool photos_digest_finish(photos_digest *hash, unsigned char *digest) {
    return photos_libcrypto()->EVP_DigestFinal_ex(hash, digest, NULL) == 1;
}

void photos_digest_free(photos_digest *hash) { photos_libcrypto()->EVP_MD_CTX_free(hash); }
