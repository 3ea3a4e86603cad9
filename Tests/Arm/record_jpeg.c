// Writes a JPEG's `jpeg_record` and scan to standard output: record_jpeg FILE
#include "files.h"
#include "records.h"

int main(int count, char **arguments) {
    if (count != 2) errx(2, "usage: record_jpeg FILE");
    contents file = read_file(arguments[1], 0);
    photos_jpeg_header header;
    photos_message message;
    photos_jpeg_reader *reader = photos_jpeg_open(file.bytes, file.count, &header, &message);
    if (!reader) errx(1, "%s: %s", arguments[1], message.text);

    j_decompress_ptr codec = &reader->codec;
    jpeg_record record = {.codec = *codec};
    for (int i = 0; i < codec->num_components; i++) {
        const jpeg_component_info *info = &codec->comp_info[i];
        record.components[i] = *info;
        record.quantizers[info->quant_tbl_no] = *codec->quant_tbl_ptrs[info->quant_tbl_no];
        record.dc_tables[info->dc_tbl_no] = *codec->dc_huff_tbl_ptrs[info->dc_tbl_no];
        record.ac_tables[info->ac_tbl_no] = *codec->ac_huff_tbl_ptrs[info->ac_tbl_no];
    }
    write_bytes(stdout, &record, sizeof record);
    write_bytes(stdout, codec->src->next_input_byte, codec->src->bytes_in_buffer);
}
