#include <openssl/params.h>

#include "CPhotosCrypto.h"
#include "libcrypto.h"

enum { tag_size = 16, key_size = 32 };

bool photos_hmac(photos_bytes key, photos_bytes message, unsigned char *mac) {
    const Libcrypto *crypto = photos_libcrypto();
    return crypto && crypto->EVP_Q_mac(NULL, "HMAC", NULL, "SHA256", NULL, key.start, key.count, message.start,
                                       message.count, mac, key_size, NULL);
}

bool photos_hkdf(photos_bytes secret, photos_bytes salt, photos_bytes label, unsigned char *key, size_t count) {
    const Libcrypto *crypto = photos_libcrypto();
    if (!crypto) return false;
    OSSL_PARAM parameters[] = {
        OSSL_PARAM_utf8_string("digest", "SHA256", 6),
        OSSL_PARAM_octet_string("key", (void *)secret.start, secret.count),
        OSSL_PARAM_octet_string("info", (void *)label.start, label.count),
        OSSL_PARAM_octet_string(salt.count ? "salt" : NULL, (void *)salt.start, salt.count),
        OSSL_PARAM_END,
    };
    EVP_KDF *function = crypto->EVP_KDF_fetch(NULL, "HKDF", NULL);
    EVP_KDF_CTX *context = function ? crypto->EVP_KDF_CTX_new(function) : NULL;
    bool is_done = context && crypto->EVP_KDF_derive(context, key, count, parameters) == 1;
    crypto->EVP_KDF_CTX_free(context);
    crypto->EVP_KDF_free(function);
    return is_done;
}

bool photos_scrypt(photos_bytes passphrase, photos_bytes salt, int work_factor, unsigned char *key) {
    const Libcrypto *crypto = photos_libcrypto();
    uint64_t cost = (uint64_t)1 << work_factor;
    // It needs 1 KiB for each unit of cost, and a little more.
    uint64_t most_memory = 2048 * cost + (1 << 20);
    return crypto && crypto->EVP_PBE_scrypt(passphrase.start, passphrase.count, salt.start, salt.count, cost, 8, 1,
                                            most_memory, key, key_size) == 1;
}

bool photos_x25519(const unsigned char *scalar, const unsigned char *point, unsigned char *product) {
    const Libcrypto *crypto = photos_libcrypto();
    if (!crypto) return false;
    EVP_PKEY *own = crypto->EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, NULL, scalar, key_size);
    EVP_PKEY *peer = crypto->EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, NULL, point, key_size);
    EVP_PKEY_CTX *context = own && peer ? crypto->EVP_PKEY_CTX_new(own, NULL) : NULL;
    size_t count = key_size;
    bool is_done = context && crypto->EVP_PKEY_derive_init(context) == 1 &&
                   crypto->EVP_PKEY_derive_set_peer(context, peer) == 1 &&
                   crypto->EVP_PKEY_derive(context, product, &count) == 1;
    crypto->EVP_PKEY_CTX_free(context);
    crypto->EVP_PKEY_free(peer);
    crypto->EVP_PKEY_free(own);
    return is_done;
}

bool photos_aead(const char *algorithm, bool encrypts, const unsigned char *key, const unsigned char *nonce,
                 photos_bytes input, void *output, void *tag) {
    const Libcrypto *crypto = photos_libcrypto();
    if (!crypto) return false;
    EVP_CIPHER *cipher = crypto->EVP_CIPHER_fetch(NULL, algorithm, NULL);
    EVP_CIPHER_CTX *context = crypto->EVP_CIPHER_CTX_new();
    unsigned char no_more[tag_size];
    int count = 0;
    bool is_done = cipher && context && crypto->EVP_CipherInit_ex(context, cipher, NULL, key, nonce, encrypts) == 1;
    if (is_done && !encrypts) is_done = crypto->EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_TAG, tag_size, tag) == 1;
    if (is_done && input.count) {
        is_done = crypto->EVP_CipherUpdate(context, output, &count, input.start, (int)input.count) == 1;
    }
    if (is_done) is_done = crypto->EVP_CipherFinal_ex(context, no_more, &count) == 1;
    if (is_done && encrypts) is_done = crypto->EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_GET_TAG, tag_size, tag) == 1;
    crypto->EVP_CIPHER_CTX_free(context);
    crypto->EVP_CIPHER_free(cipher);
    return is_done;
}
