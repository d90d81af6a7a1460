/* The reader and the writer of each of BMFont's formats. */
#pragma once

#include "descriptor/reading.h"
#include "descriptor/writing.h"

gk_status gk_text_descriptor_read(gk_reading *reading);
gk_status gk_xml_descriptor_read(gk_reading *reading);
gk_status gk_binary_descriptor_read(gk_reading *reading);
gk_status gk_json_descriptor_read(gk_reading *reading);

gk_status gk_text_descriptor_write(const gk_writing *writing);
gk_status gk_xml_descriptor_write(const gk_writing *writing);
gk_status gk_binary_descriptor_write(const gk_writing *writing);
gk_status gk_json_descriptor_write(const gk_writing *writing);
